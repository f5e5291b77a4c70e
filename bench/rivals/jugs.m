-- Jugs of 53, 71, 89 and 101 with a tap, for Rumur.
type
  jug: 0..3;
  amount: 0..101;
var
  held: array[jug] of amount;

function capacity(j: jug): amount;
begin
  switch j
    case 0: return 53;
    case 1: return 71;
    case 2: return 89;
    else return 101;
  end;
end;

startstate begin
  for j: jug do held[j] := 0; end;
end;

ruleset i: jug do
  rule "fill" held[i] < capacity(i) ==> begin held[i] := capacity(i); end;
  rule "empty" held[i] > 0 ==> begin held[i] := 0; end;
  ruleset j: jug do
    rule "pour" i != j & held[i] > 0 & held[j] < capacity(j) ==>
    var poured: amount;
    begin
      poured := held[i] < capacity(j) - held[j] ? held[i] : capacity(j) - held[j];
      held[i] := held[i] - poured;
      held[j] := held[j] + poured;
    end;
  end;
end;
