% The best split of a domino hand. Each tile joins the pile of one of its suits, or stays a single.
int: highest;
array[int] of 0..highest: low;
array[int] of 0..highest: high;
set of int: Tile = index_set(low);
set of int: Suit = 0..highest;
int: most;  % Tiles of one suit.
% For piles of 0, 1, 2... tiles: the points of the best cut into groups, and where those groups end.
array[1..most + 1] of int: worth;
array[1..most + 1] of set of int: group_ends;
array[1..card(Tile) + 1] of int: cost;  % Of 0, 1, 2... singles.
array[Suit] of set of Tile: having = array1d(Suit, [{t | t in Tile where s in {low[t], high[t]}} | s in Suit]);

array[Tile, Suit] of var bool: joins;
array[Suit] of var 0..most: size;
var 0..card(Tile): singles;

% A tile joins one of its own suits at most.
constraint forall(s in Suit, t in Tile diff having[s])(not joins[t, s]);
constraint forall(t in Tile)(sum(joins[t, ..]) <= 1);

% A pile is empty, or has two tiles or more. The rest are singles.
constraint forall(s in Suit)(size[s] = sum(joins[.., s]) /\ size[s] != 1);
constraint singles + sum(size) = card(Tile);

var int: score = sum(s in Suit)(worth[size[s] + 1]) - cost[singles + 1];
solve :: seq_search([
  int_search([singles], input_order, indomain_min), int_search(size, largest, indomain_max)
]) maximize score;

output ["{\"score\": \(score), \"groups\": [", join(", ", [
  let {
    array[int] of string: pile = ["\(low[t])|\(high[t])" | t in Tile where fix(joins[t, s])];
    int: first = 1 + max({0} union {before | before in group_ends[fix(size[s]) + 1] where before < last});
  } in "{\"tiles\": \(pile[first..last])}" | s in Suit, last in group_ends[fix(size[s]) + 1]]), "]}\n"];
