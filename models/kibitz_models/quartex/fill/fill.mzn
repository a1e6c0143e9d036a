% Cover a shape with tiles whose corners match. Each board is exactly one solution.
include "global_cardinality.mzn";
include "table.mzn";

enum Symbol = {Y, R, B, P};
int: points;
array[int] of string: cell_name;
array[int] of int: copies;  % Of each tile.
set of int: Cell = index_set(cell_name);
set of int: Tile = index_set(copies);
array[Cell, 1..4] of 1..points: corner;  % Clockwise from the top left.
array[int] of 1..points: given_point;
array[int] of Symbol: given_symbol;
array[int, 1..4] of Symbol: face;  % Every way to lay a tile,
array[int] of Tile: tile_of;  % and which tile that is.

array[1..points] of var Symbol: symbol;
array[Cell] of var 1..max(card(Tile), 1): tile;
array[Tile] of var 0..card(Cell): used;

% Given symbols stay.
constraint forall(g in index_set(given_point))(symbol[given_point[g]] = given_symbol[g]);

% A cell's points show a face of its tile.
array[int, int] of int: ways = array2d(index_set(tile_of), 1..5,
  [if k < 5 then face[f, k] else tile_of[f] endif | f in index_set(tile_of), k in 1..5]);
constraint forall(c in Cell)(card(Tile) > 0 /\ table([symbol[corner[c, k]] | k in 1..4] ++ [tile[c]], ways));

% No tile is laid more often than there are copies. With none to spare, all are laid.
% Do not annotate it with `domain`: Gecode 6.2 then loses solutions.
constraint global_cardinality(tile, [t | t in Tile], used);
constraint forall(t in Tile)(if sum(copies) = card(Cell) then used[t] = copies[t] else used[t] <= copies[t] endif);

solve :: int_search(symbol, dom_w_deg, indomain_min) satisfy;

output ["{\"placements\": ",
  show([concat([show(symbol[corner[c, k]]) | k in 1..4]) ++ "@" ++ cell_name[c] | c in Cell]), "}\n"];
