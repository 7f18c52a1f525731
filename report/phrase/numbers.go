package phrase

import (
	"math"
	"strconv"
	"strings"
)

// Exact shows a setting in full, so that typing it repeats the run.
func Exact(v float64) string {
	if size := math.Abs(v); size == 0 || size >= 1e-6 && size < 1e9 {
		return strconv.FormatFloat(v, 'f', -1, 64)
	}
	return strconv.FormatFloat(v, 'e', -1, 64)
}

// Decimal writes v to some significant digits, or in full for −1, with an exponent only if v is far from 1.
func Decimal(v float64, digits int) string {
	v, _ = strconv.ParseFloat(strconv.FormatFloat(v, 'e', max(digits-1, -1), 64), 64)
	if size := math.Abs(v); v == 0 || 1e-4 <= size && size < 1e7 {
		return strconv.FormatFloat(v, 'f', -1, 64)
	}
	return strings.NewReplacer("e-0", "e-", "e+0", "e", "e+", "e").Replace(strconv.FormatFloat(v, 'e', -1, 64))
}

// Minus gives a number, or a list of them, the minus sign of print in place of the hyphen.
func Minus(numbers string) string { return strings.ReplaceAll(numbers, "-", "−") }

// Percent writes a share to some significant digits, and to more if it would otherwise round up to all.
func Percent(part, total, digits int) string {
	share := 100 * float64(part) / float64(total)
	for part < total && Decimal(share, digits) == "100" {
		digits++
	}
	return Decimal(share, digits) + "%"
}
