package catalog

import "strings"

// Split cuts a list of types or parameters at the separators outside brackets.
func Split(list string, separator rune) []string {
	var parts []string
	depth, start := 0, 0
	for i, letter := range list + string(separator) {
		switch {
		case strings.ContainsRune("({<[", letter):
			depth++
		case strings.ContainsRune(")}>]", letter):
			depth--
		case letter == separator && (depth == 0 || i == len(list)):
			if part := strings.TrimSpace(list[start:i]); part != "" {
				parts = append(parts, part)
			}
			start = i + 1
		}
	}
	return parts
}

// ParseParams reads "name: type, other: type?".
func ParseParams(list string) []Field {
	var params []Field
	for _, text := range Split(list, ',') {
		name, kind, _ := strings.Cut(text, ":")
		params = append(params, Field{Name: name, Type: strings.TrimSpace(kind)})
	}
	return params
}

// ParseReturns reads a list of result types. An iterator's own results stay with it.
func ParseReturns(list string) []string {
	if strings.HasPrefix(list, "fun(") {
		return []string{list}
	}
	return Split(list, ',')
}

// FormatParams is the reverse of ParseParams.
func FormatParams(params []Field) string {
	var parts []string
	for _, p := range params {
		parts = append(parts, strings.TrimSuffix(p.Name+": "+p.Type, ": "))
	}
	return strings.Join(parts, ", ")
}

// Records lists the shape and those inside it that have fields, outermost first.
func (s Shape) Records() []Shape {
	if s.Record == "" {
		return nil
	}
	records := []Shape{s}
	for _, field := range s.Fields {
		records = append(records, field.Records()...)
	}
	return records
}
