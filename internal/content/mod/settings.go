package mod

import (
	"fmt"
	"math"
	"slices"
	"strconv"
	"strings"

	"github.com/umg/umg/internal/basics/hint"
	"github.com/umg/umg/internal/files/jsonfile"
)

// Setting is a value that a mod lets the player choose.
type Setting struct {
	Key         string
	Description string
	Default     any     // a float64, bool or string
	Value       any     // what this game uses; of the same type as Default
	Min, Max    float64 // infinite where the manifest gives no bound
	Choices     []any   // if there are any, the only values allowed
}

// FormatValue writes a setting's value as --set reads it.
func FormatValue(value any) string {
	if number, ok := value.(float64); ok {
		return strconv.FormatFloat(number, 'f', -1, 64)
	}
	return fmt.Sprint(value)
}

// Parse reads and checks a value that someone typed. Its error finishes a
// sentence that starts with the setting's name.
func (s *Setting) Parse(text string) (any, error) {
	var value any = text
	switch s.Default.(type) {
	case float64:
		number, err := strconv.ParseFloat(strings.TrimSpace(text), 64)
		if err != nil {
			return nil, fmt.Errorf("must be a number such as %s, not %q", FormatValue(s.Default), text)
		}
		value = number
	case bool:
		word := slices.Index([]string{"false", "true", "off", "on", "no", "yes", "0", "1"}, strings.ToLower(strings.TrimSpace(text)))
		if word < 0 {
			return nil, fmt.Errorf("must be true or false, not %q", text)
		}
		value = word%2 == 1
	}
	return value, s.check(value)
}

func (s *Setting) check(value any) error {
	if number, ok := value.(float64); ok {
		switch {
		case math.IsNaN(number) || math.IsInf(number, 0):
			return fmt.Errorf("must be a finite number, not %v", number)
		case number < s.Min:
			return fmt.Errorf("must be at least %s, not %s", FormatValue(s.Min), FormatValue(number))
		case number > s.Max:
			return fmt.Errorf("must be at most %s, not %s", FormatValue(s.Max), FormatValue(number))
		}
	}
	if len(s.Choices) > 0 && !slices.Contains(s.Choices, value) {
		var choices []string
		for _, choice := range s.Choices {
			choices = append(choices, FormatValue(choice))
		}
		return fmt.Errorf("cannot be %q%s", FormatValue(value), hint.TryOrList(FormatValue(value), choices))
	}
	return nil
}

func (m *Mod) readSettings(v *jsonfile.Value) error {
	if err := m.expect("settings", v, jsonfile.Object); err != nil {
		return err
	}
	for _, member := range v.Members {
		if member.Key == "" || strings.Contains(member.Key, "=") {
			return m.errorAt(member.Line, `%q cannot be a setting's name; use letters, digits and "_"`, member.Key)
		}
		setting, err := m.readSetting(member)
		if err != nil {
			return err
		}
		m.Settings = append(m.Settings, setting)
	}
	return nil
}

// readSetting reads { default: 1, ... }, or a bare default.
func (m *Mod) readSetting(member jsonfile.Member) (Setting, error) {
	s := Setting{Key: member.Key, Min: math.Inf(-1), Max: math.Inf(1)}
	fields := []jsonfile.Member{{Key: "default", Line: member.Line, Value: member.Value}}
	if member.Value.Kind == jsonfile.Object {
		var err error
		fields, err = m.fieldsOf(s.Key, member.Value)
		if err != nil {
			return s, err
		}
	}
	initial := (&jsonfile.Value{Members: fields}).Get("default")
	for _, field := range fields {
		if err := m.readSettingField(&s, field, initial); err != nil {
			return s, err
		}
	}
	if initial == nil || initial.Scalar() == nil {
		return s, m.errorAt(member.Line, "setting %q needs a default that is a number, a string, true or false", s.Key)
	}
	s.Default, s.Value = initial.Scalar(), initial.Scalar()
	if s.Min > s.Max {
		return s, m.errorAt(member.Line, "setting %q has a min above its max", s.Key)
	}
	if err := s.check(s.Default); err != nil {
		return s, m.errorAt(initial.Line, "the default of setting %q %v", s.Key, err)
	}
	return s, nil
}

func (m *Mod) readSettingField(s *Setting, field jsonfile.Member, initial *jsonfile.Value) error {
	v := field.Value
	what := fmt.Sprintf("the %s of setting %q", field.Key, s.Key)
	switch field.Key {
	case "default":
		return nil
	case "description":
		s.Description = v.Text
		return m.expect(what, v, jsonfile.String)
	case "min", "max":
		if initial != nil && initial.Kind != jsonfile.Number {
			return m.errorAt(field.Line, "setting %q has a %s, so its default must be a number, not %s", s.Key, field.Key, initial)
		}
		if v.Kind != jsonfile.Number || math.IsNaN(v.Number) {
			return m.errorAt(v.Line, "%s must be a number, not %s", what, v)
		}
		if field.Key == "min" {
			s.Min = v.Number
		} else {
			s.Max = v.Number
		}
		return nil
	case "choices":
		for _, item := range v.Items {
			if initial != nil && item.Kind != initial.Kind {
				return m.errorAt(item.Line, "each of %s must be %s like its default, not %s", what, initial.Kind, item)
			}
			s.Choices = append(s.Choices, item.Scalar())
		}
		return m.expect(what, v, jsonfile.List)
	}
	return m.errorAt(field.Line, "setting %q has an unknown field %q%s", s.Key, field.Key,
		hint.TryOrList(field.Key, []string{"default", "min", "max", "choices", "description"}))
}

// applySetting carries out one MOD.KEY=VALUE.
func applySetting(mods []*Mod, assignment string) error {
	path, text, ok := strings.Cut(assignment, "=")
	path = strings.TrimSpace(path)
	if !ok || !strings.Contains(path, ".") {
		return UsageErrorf("--set %s: write it as MOD.KEY=VALUE", assignment)
	}
	var known []string
	for _, m := range mods {
		for i := range m.Settings {
			s := &m.Settings[i]
			known = append(known, m.Name+"."+s.Key)
			// Both names may contain dots, so the path is matched, not split.
			if owner, ok := strings.CutSuffix(path, "."+s.Key); !ok || !strings.EqualFold(owner, m.Name) {
				continue
			}
			value, err := s.Parse(text)
			if err != nil {
				return UsageErrorf("--set %s: %s %v", assignment, path, err)
			}
			s.Value = value
			return nil
		}
	}
	if len(known) == 0 {
		return UsageErrorf("--set %s: none of these mods has settings", assignment)
	}
	return UsageErrorf("--set %s: there is no setting %q%s", assignment, path, hint.TryOrList(path, known))
}
