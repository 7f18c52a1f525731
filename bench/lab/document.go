package lab

import (
	"fmt"
	"slices"
	"strconv"
	"strings"

	"gdlab/optim/tomlhint"

	"github.com/pelletier/go-toml/v2"
	"github.com/pelletier/go-toml/v2/unstable"
)

// ConfigError is a fault in a lab.toml.
type ConfigError struct {
	Line   int    // 0 if the fault is in no one line
	Key    string // such as "table1.eta"; may be empty
	Reason string
}

func (e *ConfigError) Error() string {
	var text strings.Builder
	if e.Line > 0 {
		fmt.Fprintf(&text, "line %d: ", e.Line)
	}
	if e.Key != "" {
		text.WriteString(e.Key + ": ")
	}
	return text.String() + e.Reason
}

// An entry is one key of a TOML document. Its value is a map for a section.
type entry struct {
	section, name string
	line          int
	value         any
}

func (e entry) key() string { return strings.TrimPrefix(e.section+"."+e.name, ".") }

func (e entry) isSection() bool {
	_, ok := e.value.(map[string]any)
	return ok
}

// A document is the keys of a lab.toml, in order.
type document []entry

func parseDocument(text string) (document, error) {
	var root map[string]any
	if err := toml.Unmarshal([]byte(text), &root); err != nil {
		line, reason := tomlhint.Explain(err, text)
		return nil, &ConfigError{Line: line, Reason: reason}
	}

	// The decoder keeps no positions, so the keys are read once more.
	var doc document
	var parser unstable.Parser
	seen := map[[2]string]bool{}
	offset, line := 0, 1
	var read func(node *unstable.Node, path []string) []string
	read = func(node *unstable.Node, path []string) []string {
		for parts := node.Key(); parts.Next(); {
			at := int(parts.Node().Raw.Offset)
			offset, line = at, line+strings.Count(text[offset:at], "\n")
			path = append(slices.Clip(path), string(parts.Node().Data))
			e := entry{name: path[0], line: line, value: root[path[0]]}
			if section, ok := e.value.(map[string]any); ok && len(path) > 1 {
				e = entry{path[0], path[1], line, section[path[1]]}
			}
			if id := [2]string{e.section, e.name}; !seen[id] {
				seen[id], doc = true, append(doc, e)
			}
			if len(path) > 1 {
				return path // no setting lies deeper
			}
		}
		if node.Kind == unstable.KeyValue && node.Value().Kind == unstable.InlineTable {
			for inner := node.Value().Children(); inner.Next(); {
				read(inner.Node(), path)
			}
		}
		return path
	}
	var section []string
	for parser.Reset([]byte(text)); parser.NextExpression(); {
		if node := parser.Expression(); node.Kind == unstable.KeyValue {
			read(node, section)
		} else {
			section = read(node, nil)
		}
	}
	return doc, parser.Error()
}

func (d document) index(section, name string) int {
	return slices.IndexFunc(d, func(e entry) bool { return e.section == section && e.name == name })
}

// overlay returns d with the values and lines of changes. Its other lines are 0.
func (d document) overlay(changes document) (document, error) {
	merged := slices.Clone(d)
	for i := range merged {
		merged[i].line = 0
	}
	for _, e := range changes {
		i := d.index(e.section, e.name)
		switch {
		case i < 0:
			var known []string
			for _, other := range d {
				if other.section == e.section {
					known = append(known, other.name)
				}
			}
			reason := fmt.Sprintf("unknown key %.40q; the keys here are %s", e.key(), strings.Join(known, ", "))
			return nil, &ConfigError{Line: e.line, Reason: reason}
		case d[i].isSection() && !e.isSection():
			return nil, &ConfigError{e.line, e.key(), "must be a section, written [" + e.name + "]"}
		case !d[i].isSection() && e.isSection():
			return nil, &ConfigError{e.line, e.key(), "must be a value, not a section"}
		}
		merged[i] = e
	}
	return merged, nil
}

// sections writes the sections as TOML.
func (d document) sections() string {
	var text strings.Builder
	for _, e := range d {
		if e.isSection() {
			fmt.Fprintf(&text, "\n[%s]\n", e.name)
		} else if e.section != "" {
			fmt.Fprintf(&text, "%s = %s\n", e.name, literal(e.value))
		}
	}
	return strings.TrimPrefix(text.String(), "\n")
}

// literal writes a value in one way, however it was typed.
func literal(value any) string {
	switch v := value.(type) {
	case []any:
		items := make([]string, len(v))
		for i, item := range v {
			items[i] = literal(item)
		}
		if len(items) == 1 {
			return items[0]
		}
		return "[" + strings.Join(items, ", ") + "]"
	case int64:
		return literal(float64(v))
	case string:
		return strconv.Quote(strings.Join(strings.Fields(v), ""))
	}
	return fmt.Sprint(value)
}
