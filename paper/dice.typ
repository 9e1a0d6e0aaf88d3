#let data = json("/build/paper/data.json")
// A measured value: the cell of an experiment's table, by its row's label and its column's number.
#let cell(name, label, column) = data.tables.at(name).rows.find(row => label in row).at(column)
#let results(name) = {
  let source = data.tables.at(name)
  figure(
    caption: source.caption.replace("`", ""),
    text(8.5pt, table(
      columns: source.header.len(),
      stroke: none,
      inset: (x: 5pt, y: 2.6pt),
      align: (x, y) => if x == 0 or source.header.at(x) == "Setting" { left } else { right },
      table.hline(),
      ..source.header.map(strong),
      table.hline(stroke: 0.5pt),
      ..source.rows.flatten(),
      table.hline(),
    )),
  )
}
#let plot(name, caption) = figure(image("/build/paper/" + name + ".svg"), caption: caption)
#let claim(name, body) = block(breakable: false)[*#name.* #emph(body)]
#let proof(body) = [_Proof._ #body #h(1fr) $square$]

#set document(title: "Plans, optima and certified bounds for Dice Delivery", date: none)
#set page(paper: "a4", margin: 2.4cm, numbering: "1")
#set text(10.5pt)
#set par(justify: true)
#set heading(numbering: "1.1")
#show figure.caption: set text(9pt)
#show figure: set block(above: 1.3em, below: 1.3em)

#align(center)[
  #text(17pt)[*Plans, optima and certified bounds for Dice Delivery*]

  The technical report of #data.header.program
]

#pad(x: 1.2cm, text(9.5pt)[
  *Abstract.* In Dice Delivery a rolling die carries packages on its faces, and every roll swaps the
  bottom face with the floor. We describe a tool that attacks the puzzle from both sides. A beam search
  under a small symmetric network, trained by self-play, changes the mean plan length by
  #cell("baseline", "Fresh", 4) against our implementation of the best published approach, at equal time.
  Given 0.05 s against that baseline's 1.9 s, the change is #cell("baseline", "Fresh", 6). Exact search
  proves optima of small instances and clusters. At contest size a linear relaxation gives bounds that a
  short program checks in integers; they average #cell("contest", "All", 7) rolls where the plans average
  #cell("contest", "All", 5), so the optimum is still known only roughly.
])

= The problem

Dice Delivery is AtCoder's problem `ahc_genai_test_2026_a`. An $N times N$ board holds $M$ packages, at
most one on a cell, each with its own destination. A die with six empty faces starts on the corner
$(0, 0)$, which is no package's start or destination. A _roll_ tips the die onto a neighbouring cell, and
the face that lands swaps its content with that cell. Either may be empty, and the swap cannot be declined.
A _plan_ is a sequence of at most 10,000 rolls that leaves every package on its destination; shorter is
better.

Contest instances have $N = 16$, and packages on 20% to 65% of the cells. Each destination is drawn with
weight $exp(-d^2 \/ 2 sigma^2)$ at distance $d$ from the start, with $sigma$ log-uniform between 1 and 16.
Small $sigma$ gives a local puzzle of tight interlocking moves. Large $sigma$ gives a routing problem
for a vehicle of capacity six that keeps dropping its load.

#figure(image("/docs/board.svg", width: 62%), caption: [
  A contest-size instance part way through a plan. Drops are packages and point to their destinations;
  filled squares are delivered.
])

Three facts shape everything below. A roll permutes the cells and faces _whatever they hold_, so a plan
also solves every subset of its packages. The opposite roll is not an undo, since both swap, so a search may
not prune reversals. And a delivered package is lifted again by whatever rolls over it, so finished
regions act as soft walls. We call a cell _dirty_ when its content is not its final content.

#claim("Proposition 1")[Every instance with $2 <= N <= 16$ has a plan within the cap.]

#proof[
  Going out along a walk and straight back conjugates the far swap by the swaps on the way. Its effect is
  one transposition, and the last roll's swap at home. A swap on the way out can be cancelled by making the
  next roll three times: there, back and there. So from the centre the die can exchange a face with any
  cell. Putting down what it holds and taking up what lay there sorts the board by cycles. Each cell ends one
  trip, at most half of the cells end a second, and the home cell causes a bounded number more. A test adds
  up the longest such trips for each $N$, and the sum is under the cap.
]

Every solver here falls back on this construction, and so holds a complete plan from its start.

= The state graph

The die's _pose_ is its cell and one of 24 orientations. Poses and rolls form a graph of $24 N^2$
vertices. Mark the face that carries a package. If it lands short of the destination, the package is
dropped. Fetching it takes at least two rolls, and a step out and back achieves that and restores the
pose. So a roll costs 1, or 3 if it lands the marked face anywhere but on the destination, and one run of
Dijkstra's algorithm from the destination gives the exact _transfer cost_ from every cell and face. Four
orientations show the marked face alike and share one label, and the board's symmetries leave an eighth of
the destinations to search. The planner, the bounds and the other solvers all read this one table.

#plot("transfer")[
  The optimal transfer from the centre, less the Manhattan distance, by the destination's offset.
] <transfer>

@transfer shows that the face costs a few rolls at most, however far the package goes. From the bottom face the mean excess over
the Manhattan distance is #cell("transfer", "bottom", 2) rolls, and the largest is
#cell("transfer", "bottom", 3). The difficulty of the puzzle lies in the interaction of packages, and not in
moving one.

= Exact search

A subproblem takes any packages from any cells or faces to any others, with an optional end cell. A
_cluster_ of a full instance is solved either with the other packages absent, which gives a lower bound, or
with them restored, which gives a piece that can be stitched. A _window_ is a stretch of a plan, to be
replaced by a shortest one with the same effect.

The default algorithm is breadth-first iterative deepening. A round with threshold $C$ keeps the states with
$g + h <= C$, one depth at a time. The planner supplies a plan of $U$ rolls, which on small instances is
usually optimal, so the last round has $C = U - 1$ and the last $f$-layer is never searched. States are
grouped by the die's cell, so that a group reads one slice of each table and is one thread's task. A depth
that does not fit in memory is searched in slices. A\*, IDA\* and the bidirectional BAE\* are there for
comparison. Duplicate detection always compares whole states. The heuristic is the maximum of three parts.

/ Direct: The dearest single transfer, and the number of dirty cells of each colour.
/ Pattern databases: Packages move regardless of one another, so the optimum for some of them is a lower
  bound. A table _tracks_ a few packages exactly and _tours_ some more, for which it asks only that the die
  land on the start and later on the goal. A toured package triples the table, where a tracked one multiplies
  it by $N^2 + 6$.
/ The tour: Every plan picks up each misplaced package and later drops it for the last time. Between two such
  events it rolls at least their distance, and between one package's two at least its transfer cost. A table
  over the $3^M$ stages guides a short depth-first search for an order that fits the threshold. This bound is
  admissible but not consistent, so the bidirectional search refuses it.

Tables get about as much work as the search has done so far, so an easy instance never waits for a large
one. With a factor $F$, the search ends once its plan has at most $F$ times its proven bound.

= Lower bounds at contest size

== Counting landings and crossings

#claim("Proposition 2")[
  Let $a$ dirty cells have the die's checkerboard colour and $b$ the other, and let the packages form $c$
  cycles. Every plan has $T >= a + b + c$ and $T >= max(2a, 2b - 1)$.
]

#proof[
  Only a landing changes a cell, so each dirty cell needs one. In a cycle, the first cell to be landed on
  cannot yet get its package, and needs a second. Landings alternate in colour.
]

The first landings on the dirty cells form a path, so its spanning-tree and Held–Karp bounds hold too. A
roll moves at most six packages one step, and crosses one grid line, in alternating directions; that gives two
more bounds. All are weak, because each sees either the die's route or the packages' and never both.

== A relaxation with a certificate

A _history_ is a short walk. Fix a set of them that includes the empty walk at every cell. After each roll, a
plan is in the longest history of the set that ends its last history and that roll. A _step_ is a history with
the next roll, or with the end of the plan. Its _places_ are the six faces, the history's cells and the cell
landed on, and the rules say where the step takes a package in each. A plan so gives each package a _route_
through steps and places. In one step a package has at most one place, and a place holds at most one package.

Give each step a non-negative toll for each place and for each package, and give each history a potential. A
package pays its own toll and its place's in every step of its route.

#claim("Theorem 3")[
  Let $C$ be the sum over the packages of their cheapest routes. Let $L >= 1$ be at least, for every rolling
  step, the sum of its tolls plus the rise in potential. Let $E$ be at least, for every end step, its tolls less
  its potential, and let $P$ be the first potential. Every plan has $T >= (C - P - E) \/ L$.
]

#proof[
  In one step the packages together pay at most the sum of its tolls, since no toll is paid twice. Along a plan
  the potentials cancel, so these sums add up to at most $T L + P + E$. Each package pays at least its cheapest
  route, so they add up to at least $C$.
]

The theorem holds for _any_ histories, tolls and potentials. Those are the certificate, and its checker needs
only the rules, shortest paths and 64-bit integers. A damaged certificate can only prove something true.

The best tolls are the dual of a linear programme in which the die is a unit flow over steps, and each package
a unit flow over routes that the die's flow must cover. General solvers, among them one of the primal-dual
first-order family [2], did not keep up with it. We use an augmented Lagrangian with one Gauss–Seidel sweep
between multiplier steps, in single precision, on 16 packages at once. It has no convergence proof and needs none,
since only the rounded tolls are trusted. After each round the steps with the most flow become histories of
their own, which doubles the programme and tightens it.

== A statistical bound

#claim("Proposition 4")[
  Let $W(T)$ count the words of at most $T$ rolls that can be the first shortest plan of some instance, and let
  $H = 1 + M ln N^2$. If the generator drew its destinations with probability $p$, then except with probability
  $2^(-k)$ the optimum is at least $min {T : p W(T) > 2^(-k) \/ H}$.
]

#proof[
  For fixed starts, a plan solves one assignment of destinations. List the assignments for which the bound fails by
  their optima. The $j$-th has $j <= W(T)$ at its optimum $T$, so $p <= 2^(-k) \/ (H j)$. There are fewer than
  $N^(2M)$ of them, so the sum of $1\/j$ is at most $H$.
]

We overcount $W$ by the walks that stay on the board and have no replaceable part of up to six rolls, and take
$k = 20$. This says nothing certain of any one instance, so it never enters a proven gap.

= The planner

The planner, `stitch`, is a beam search with one roll for each level. Its strength is its evaluation.

== Pricing four children at once

One look at a state $s$ prices its child by each roll $r$:

$ Q(s, r) = sum_(i in F(s, r)) w_i dot x + sum_(g in D_4) sum_(k = 1)^16 (v_(g r, k) dot x) thin
  phi(b_k dot x + sum_(i in V(s)) e_(g i, k)). $

Here $F$ and $V$ are sets of table rows, $D_4$ is the board's symmetry group, and $phi$ clips and squares. The
_context_ $x$ is eight numbers made from the work left, the distance left, the density and the board's size.
Only the children that survive selection are ever made, so a level costs one evaluation for each kept state and
not one for each child.

The linear rows $F$ begin with every package's exact transfer cost. They add the $2 times 2$ and $3 times 3$
patterns of the floor, the dirty cells in rows, columns, blocks and every $6 times 6$ square, each package's heading
against the cells around it, pairs of packages with near destinations, and
the packages that must still cross each grid line away from the die and toward it. Most change only where a
roll lands, and are kept up incrementally. The rows $V$ describe the die's load, its 13 nearest cells, and coarse
summaries of what lies beyond. As in the efficiently updatable networks of game programs [1], the inputs are
sparse and the arithmetic is integer, so a row is one addition of 128 lanes. Every channel sees all eight images of
the state, which makes the evaluation exactly symmetric and lets each lesson be learned once.

== Training on the beam's own tree

A narrow beam solves a generated instance. Let $p_t$ be the softmax of $-Q$ over the states kept at depth $t$, and
$p'_t$ a sharper one. The labels $y$ start on the solved state and flow back through the tree:

$ y_(t-1) (s) = sum_(c "child of" s) (lambda y_t (c) + (1 - lambda) p'_t (c)). $

Adam lowers the cross-entropy between $y_t$ and $p_t$. So a price estimates the negative log-probability that a
state is an ancestor of later good states, which is the question that selection asks. No optimal plan or true
distance is needed. The errors $y_t - p_t$ are sampled so that they still sum to zero, which keeps features
that all states share out of the gradient. An incremental feature is charged once, on the edge where it changes,
with the summed error of the subtree below.

This objective says little of features that change slowly, since a wrong price for one is still wrong at the end
of the label's horizon. A last stage therefore tunes a few dozen overall scales on true plan lengths, by
simultaneous perturbation: one instance is solved twice, with every scale nudged one way and the other.

== Spending the time

Selection takes a cutoff from a sampled histogram, drops recent duplicates, and charges states for crowding on one
cell or around one cargo. Making and pricing the chosen children are independent, so threads do not change the plan. Brief pilot
beams tell how many levels remain for a given amount of work, and the main beam divides its time among them.
Exact search then re-solves the ending. Small instances go to exact search whole.

= Results

All runs are of whole processes on one thread, two at a time, on #data.header.cores cores of an
#data.header.processor. Fresh instances are generated ones on which nothing was tuned, and ± marks a 95%
interval of paired differences. The baseline is our own tuned implementation of the best published approach: a beam
under a hand-made evaluation, which scores children much faster than ours.

== Against the baseline

#results("baseline") <baseline>

@baseline gives the main result. At equal time the change is #cell("baseline", "Fresh", 4) on fresh instances, and
the planner is ahead in every quarter of the density and $sigma$ range. @timing follows both solvers over four
orders of magnitude. Each tenfold of time buys little, so the evaluation is worth far more than the speed
that it costs.

#plot("timing")[#data.tables.timing.caption] <timing>

== Gaps at contest size

We compare three classic families. `greedy` repeatedly makes the cheapest delivery that leaves delivered packages in
place. `tour` orders clusters of packages and hill-climbs on the order; it routes each leg with a narrow beam of its
own, which gives most of its lead over `greedy`. `priced` makes one pass with a catalogue of short manoeuvres.

#results("contest") <contest>

#plot("contest")[Plans and bounds on the instances of @contest.] <spread>

In @contest and @spread the certified bound is closest for small $sigma$. For large $sigma$ or many packages the statistical bound is the higher of the two, though it proves nothing.

== Optima and true gaps

#results("scaling") <scaling>

#plot("scaling")[Some rows of @scaling.]

@scaling shows that the heuristic matters more than the algorithm. Where optima are known, @gaps gives true gaps.
The beam alone, with no exact search, is #cell("gaps", "Ladder", 5) above the optimum on the ladder. That does not
carry over to contest size, where wider beams keep finding shorter plans.

#results("gaps") <gaps>

== What each part gives

#results("planner_stages") <planner>

In @planner the network is by far the largest part: without it the change is
#cell("planner_stages", "without network", 3). The line crossings help too, and the counts in squares (`crowds`) are at
the edge of their interval. No other group shows a gain on its own after so brief a training, and the groups overlap in
what they describe. The shipped weights, trained far longer, use them all. Exact stitching gives nothing either, since a beam's plan is already
optimal over any stretch short enough to prove. Windows are therefore off by default, and the ending gets half a percent
of the time.

#results("heuristic_stages") <others>

@others switches each stage of the other solvers. A setting that begins "with" is a stage that is off by default
because it gave nothing. A change within its interval is no evidence of a gain.

= Limits

We have no official contest scores and claim no rank. The contest's random stream is not available to us, and the
2 s limit is our assumption. The baseline is our own code, and the original may be stronger. All timings are from one
machine with wide vector units, and narrower ones may favour the baseline.

The gap at contest size is wide, and we do not know on which side most of it lies. Weights were trained at widths
of hundreds and are used at tens of thousands. The network was sized to fit a contest submission, and not for
strength. The feature groups were compared at equal width after brief training, and not at equal time after full
training. The curve of rolls against time rests on few instances.

#heading(numbering: none)[References]

#set enum(numbering: "[1]")
+ _NNUE._ Documentation of the Stockfish project's `nnue-pytorch`.
  `github.com/official-stockfish/nnue-pytorch/blob/master/docs/nnue.md`
+ _Mathematical background for PDLP._ OR-Tools documentation.
  `developers.google.com/optimization/lp/pdlp_math`
