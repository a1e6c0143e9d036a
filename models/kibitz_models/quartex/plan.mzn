% The best run of placements from one Quartex hand, with no draws and no rival moving.
enum Symbol = {Y, R, B, P};
int: tiles;  % In the hand,
int: limit;  % and how many of them may be laid.
array[Symbol] of int: held;  % The mover's chips,
array[Symbol] of int: stack;  % and those still to be taken.
array[int] of 0..3: quarters;  % By point: the tiles that lie at it already.
array[int] of string: cell_name;
set of int: Point = index_set(quarters);
set of int: Cell = index_set(cell_name);
set of Cell: frontier;
array[Cell] of set of Cell: beside;
array[Cell, 1..4] of Point: corner;  % Clockwise from the top left.
% The placements that agree with the board, and that a chain of the hand's tiles can reach.
array[int] of Cell: cell;
set of int: Move = index_set(cell);
array[Move] of 1..tiles: tile;
array[Move, 1..4] of Symbol: face;
array[Cell] of set of Move: onto = [{m | m in Move where cell[m] = c} | c in Cell];
array[Point] of set of Cell: around = [{c | c in Cell, k in 1..4 where corner[c, k] = p} | p in Point];

array[Move] of var bool: laid;
array[Cell] of var bool: covered;
array[Cell] of var 1..max(limit, 1): step;  % From the board.
array[Point, Symbol] of var bool: shows;
array[Point, Symbol] of var bool: completed;

% A covered cell has one tile, a tile is laid once, and only so many are laid.
constraint forall(c in Cell)(sum(m in onto[c])(laid[m]) = covered[c]);
constraint forall(t in 1..tiles)(sum(m in Move where tile[m] = t)(laid[m]) <= 1);
constraint sum(covered) <= limit;

% Corners match.
constraint forall(p in Point)(sum(shows[p, ..]) <= 1);
constraint forall(c in Cell, k in 1..4, s in Symbol)(
  sum(m in onto[c] where face[m, k] = s)(laid[m]) <= shows[corner[c, k], s]);

% Every tile joins the board.
constraint forall(c in Cell)(if c in frontier then step[c] = 1
  else covered[c] -> exists(d in beside[c])(covered[d] /\ step[d] < step[c]) endif);

% Four corners complete a point, which takes a chip while there are any.
constraint forall(p in Point, s in Symbol)(completed[p, s] <->
  quarters[p] + card(around[p]) = 4 /\ shows[p, s] /\ forall(c in around[p])(covered[c]));
array[Symbol] of var 0..10: taken = [min(stack[s], sum(completed[.., s])) | s in Symbol];

% A chip is worth those left in its stack, and a tile in the hand costs 1.
var int: score = sum(s in Symbol)([(held[s] + n) * (stack[s] - n) | n in 0..10][taken[s] + 1]) - tiles + sum(covered);
solve :: bool_search(array1d(completed) ++ covered ++ laid, input_order, indomain_max) maximize score;

output ["{\"score\": \(score), \"moves\": ", show([concat([show(face[m, k]) | k in 1..4]) ++ "@" ++ cell_name[cell[m]]
  | n in 1..limit, m in Move where fix(laid[m] /\ step[cell[m]] = n)]), "}\n"];
