/* Jugs of 53, 71, 89 and 101 with a tap, for SPIN. */
byte a, b, c, d;

#define TAP(x, top) \
  :: d_step { x < top -> x = top } \
  :: d_step { x > 0 -> x = 0 }
#define POUR(x, y, top) \
  :: d_step { x > 0 && y < top -> \
       if :: x + y > top -> x = x + y - top; y = top :: else -> y = x + y; x = 0 fi }

active proctype jugs() {
  do
  TAP(a, 53) TAP(b, 71) TAP(c, 89) TAP(d, 101)
  POUR(b, a, 53) POUR(c, a, 53) POUR(d, a, 53)
  POUR(a, b, 71) POUR(c, b, 71) POUR(d, b, 71)
  POUR(a, c, 89) POUR(b, c, 89) POUR(d, c, 89)
  POUR(a, d, 101) POUR(b, d, 101) POUR(c, d, 101)
  od
}
