package lab

import (
	"errors"
	"fmt"
	"math"
	"slices"
	"strings"

	"gdlab/bench"
	"gdlab/optim"
)

// A reader takes typed values from a document. It keeps the first fault, and
// what it returns after one must not be used.
type reader struct {
	doc document
	err error
}

// A section is a reader of the keys under one heading.
type section struct {
	*reader
	name string
}

// fail blames a key, or the whole section if it has no such key.
func (s section) fail(key, format string, args ...any) {
	if s.err != nil {
		return
	}
	i := s.doc.index(s.name, key)
	if i < 0 {
		i = s.doc.index("", s.name)
	}
	s.err = &ConfigError{s.doc[i].line, s.doc[i].key(), fmt.Sprintf(format, args...)}
}

// check blames a key for an error, if there is one.
func (s section) check(key string, err error) {
	if setting, ok := errors.AsType[*optim.SettingError](err); ok {
		s.fail(key, "%s", setting.Reason)
	} else if err != nil {
		s.fail(key, "%v", err)
	}
}

// items returns a key's value as a list, whether or not it was written as one.
func (s section) items(key string) []any {
	value := s.doc[s.doc.index(s.name, key)].value
	if list, ok := value.([]any); ok {
		return list
	}
	return []any{value}
}

func (s section) texts(key string) []string {
	var texts []string
	for _, item := range s.items(key) {
		text, ok := item.(string)
		if !ok {
			s.fail(key, "must be text in quotes, not %.40s", literal(item))
		}
		texts = append(texts, text)
	}
	return texts
}

func (s section) text(key string) string {
	texts := s.texts(key)
	s.count(key, len(texts), 0, 1)
	text := oneLine(strings.Join(texts, ""))
	if text == "" {
		s.fail(key, "must not be empty")
	}
	return text
}

func (s section) count(key string, n, least, most int) {
	switch {
	case n > most && most == 1:
		s.fail(key, "takes one value here, not %d", n)
	case n > most:
		s.fail(key, "has %d values; the limit is %d", n, most)
	case n < least:
		s.fail(key, "needs at least %d value(s), not %d", least, n)
	}
}

// numbers returns from 1 to limit finite numbers.
func (s section) numbers(key string, limit int) []float64 {
	var specs []string
	for _, item := range s.items(key) {
		switch item.(type) {
		case int64, float64, string:
			specs = append(specs, fmt.Sprint(item))
		default:
			s.fail(key, "must be a number, a list of numbers or a range in quotes, not %.40s", literal(item))
		}
	}
	s.count(key, len(specs), 1, math.MaxInt)
	values, err := bench.ParseValuesUpTo(strings.Join(specs, ","), limit)
	if s.check(key, err); s.err != nil {
		return []float64{0}
	}
	return values
}

func (s section) number(key string) float64 {
	if text := fmt.Sprint(s.items(key)...); len(s.items(key)) == 1 && !strings.ContainsAny(text, ":,") {
		_, err := bench.ParseNumber(text) // or the message would offer lists and ranges
		s.check(key, err)
	}
	values := s.numbers(key, maxRows)
	s.count(key, len(values), 1, 1)
	return values[0]
}

func (s section) whole(key string, limit int) int {
	v := s.number(key)
	if v != math.Trunc(v) || v < 1 || v > float64(limit) {
		s.fail(key, "must be a whole number from 1 to %d, not %.15g", limit, v)
		return 1
	}
	return int(v)
}

// problem reads the start, the stop rule and the parameters that are named.
func (s section) problem(objective, method string, params ...string) *optim.Problem {
	settings := optim.Settings{
		Objective: objective,
		Method:    method,
		Params:    map[string]float64{},
		Start:     s.numbers("x0", optim.MaxDim),
		Stop:      optim.Measure(s.text("stop")),
		Threshold: new(s.number("threshold")),
		Streak:    s.whole("streak", maxStreak),
		MaxIter:   s.whole("maxiter", maxSteps),
	}
	if farthest := max(slices.Max(settings.Start), -slices.Min(settings.Start)); farthest > maxScale {
		s.fail("x0", "has a coordinate of size %g; the limit is %g", farthest, maxScale)
	}
	for _, name := range params {
		settings.Params[name] = s.number(name)
	}
	p, err := optim.New(settings)
	key := ""
	if setting, ok := errors.AsType[*optim.SettingError](err); ok {
		key = setting.Name
	}
	s.check(key, err)
	for _, name := range params {
		s.value(p, name, name)
	}
	return p
}

// values reads distinct values of one of p's parameters.
func (s section) values(p *optim.Problem, key, param string, limit int) []float64 {
	values := s.numbers(key, limit)
	if s.err != nil {
		return values
	}
	sorted := slices.Sorted(slices.Values(values))
	for i, v := range sorted {
		s.check(key, p.Check(param, v))
		if i > 0 && v == sorted[i-1] {
			s.fail(key, "has %g twice", v)
		}
		if (param == "a" || param == "eta") && (v < 1/maxScale || v > maxScale) {
			s.fail(key, "must be from %g to %g, not %g", 1/maxScale, maxScale, v)
		}
	}
	return values
}

// value reads one value of one of p's parameters.
func (s section) value(p *optim.Problem, key, param string) float64 {
	s.number(key)
	return s.values(p, key, param, 1)[0]
}

// axis reads at least two values of a parameter, and puts them in order.
func (s section) axis(p *optim.Problem, key, param string, limit int) []float64 {
	values := s.values(p, key, param, limit)
	s.count(key, len(values), 2, limit)
	slices.Sort(values)
	return values
}
