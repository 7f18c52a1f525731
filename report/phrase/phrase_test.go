package phrase

import "testing"

func TestPhrases(t *testing.T) {
	for _, test := range [][2]string{
		{OneLine("a\r\nb\x1b[0m"), "a b [0m"},
		{Count(1, "step") + ", " + Count(0, "step"), "1 step, 0 steps"},
		{And[string](), ""},
		{And("", "a"), "a"},
		{And("a", "b", "c", ""), "a, b and c"},
		{Or("a", "", "b"), "a or b"},
		{Join(": ", "", "a", "b", "c"), "a: b: c"},
		{Exact(1e-6) + " " + Exact(1e-7), "0.000001 1e-07"},
		{Minus(Decimal(-1.23456e-7, 3)), "−1.23e−7"},
		{Percent(1, 3, 2), "33%"},
		{Percent(99_999, 100_000, 3), "99.999%"},
		{Percent(7, 7, 3), "100%"},
	} {
		if got, want := test[0], test[1]; got != want {
			t.Errorf("got %q, want %q", got, want)
		}
	}
}
