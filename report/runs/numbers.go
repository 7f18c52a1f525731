package runs

import (
	"fmt"
	"strconv"
	"strings"
	"time"

	"gdlab/report/phrase"
	"gdlab/results"
)

// point shows a point, or the beginning of one in many dimensions.
func point[F ~float64](x []F) string {
	const mostShown = 10
	var coordinates []string
	for _, v := range x[:min(len(x), mostShown)] {
		coordinates = append(coordinates, rounded(v))
	}
	switch list := strings.Join(coordinates, ", "); {
	case len(x) == 1:
		return list
	case len(x) > mostShown:
		return fmt.Sprintf("(%s, … %d in all)", list, len(x))
	default:
		return "(" + list + ")"
	}
}

// exact shows a number with the fewest digits that read back as the same number.
func exact(v float64) string { return string(appendExact(nil, v)) }

func appendExact(text []byte, v float64) []byte { return strconv.AppendFloat(text, v, 'g', -1, 64) }

func rounded[F ~float64](v F) string {
	if !results.Finite(v) {
		return "not finite"
	}
	return strconv.FormatFloat(float64(v), 'g', 8, 64)
}

func share(count, total int) string {
	if count == 0 {
		return "0"
	}
	return fmt.Sprintf("%d (%s)", count, phrase.Percent(count, total, 3))
}

// Duration shows seconds to about three digits.
func Duration(seconds float64) string {
	d, unit := time.Duration(seconds*float64(time.Second)), time.Microsecond
	for unit < time.Second && d >= 1000*unit {
		unit *= 10
	}
	return d.Round(unit).String()
}
