package option

import (
	"encoding"
	"encoding/csv"
	"errors"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/spf13/pflag"
)

// Unlike pflag's own values, these leave their field as it is when they are
// made, and Set takes whatever String gives.

type scalar[T any] struct {
	field *T
	parse func(string) (T, error)
	// want says what parse takes.
	want string
}

func (s scalar[T]) Type() string   { return fmt.Sprintf("%T", *s.field) }
func (s scalar[T]) String() string { return fmt.Sprint(*s.field) }

func (s scalar[T]) Set(text string) error {
	value, err := s.parse(text)
	if err != nil {
		return errors.New("want " + s.want)
	}
	*s.field = value
	return nil
}

func verbatim(text string) (string, error) { return text, nil }

// String binds a field that takes any text.
func String(field *string) pflag.Value { return scalar[string]{field, verbatim, ""} }

// Int binds a whole number.
func Int(field *int) pflag.Value { return scalar[int]{field, strconv.Atoi, "a whole number"} }

// Uint binds a whole number that is not negative.
func Uint(field *uint64) pflag.Value {
	return scalar[uint64]{field, func(text string) (uint64, error) { return strconv.ParseUint(text, 10, 64) }, "a whole number, 0 or more"}
}

// Float binds a number.
func Float(field *float64) pflag.Value {
	return scalar[float64]{field, func(text string) (float64, error) { return strconv.ParseFloat(text, 64) }, "a number such as 0.5"}
}

// Textual is a field that reads and writes its own text.
type Textual interface {
	fmt.Stringer
	encoding.TextUnmarshaler
}

type textValue struct{ Textual }

func (textValue) Type() string            { return "text" }
func (t textValue) Set(text string) error { return t.UnmarshalText([]byte(text)) }

// Text binds a Textual.
func Text(field Textual) pflag.Value { return textValue{field} }

// list is a pflag.SliceValue, written as one line of CSV. The first Set
// replaces the default, and later ones add to it.
type list[T any] struct {
	field *[]T
	parse func(string) (T, error)
	want  string
	// optional lets the list be empty.
	optional, given bool
}

// Strings binds a list of names.
func Strings(field *[]string) pflag.Value {
	return &list[string]{field: field, parse: verbatim, optional: true, want: "names with commas between, each in double quotes if it has a comma or a quote"}
}

// Ints binds a list of whole numbers.
func Ints(field *[]int) pflag.Value {
	return &list[int]{field: field, want: "whole numbers such as 4 or 1,4,12",
		parse: func(text string) (int, error) { return strconv.Atoi(strings.TrimSpace(text)) }}
}

// Floats binds a list of numbers.
func Floats(field *[]float64) pflag.Value {
	return &list[float64]{field: field, want: "numbers such as 2 or 0,0.5,2",
		parse: func(text string) (float64, error) { return strconv.ParseFloat(strings.TrimSpace(text), 64) }}
}

func (*list[T]) Type() string { return fmt.Sprintf("%TSlice", *new(T)) }

func (l *list[T]) String() string { return csvLine(l.GetSlice()...) }

func csvLine(items ...string) string {
	var line strings.Builder
	_ = csv.NewWriter(&line).WriteAll([][]string{items}) // A Builder cannot fail.
	return strings.TrimSuffix(line.String(), "\n")
}

func (l *list[T]) Set(text string) error {
	var items []string
	if text != "" || !l.optional {
		var err error
		if items, err = csv.NewReader(strings.NewReader(text)).Read(); err != nil {
			return errors.New("want " + l.want)
		}
	}
	if l.given {
		items = slices.Concat(l.GetSlice(), items)
	}
	l.given = true
	return l.Replace(items)
}

func (l *list[T]) Append(item string) error { return l.Replace(append(l.GetSlice(), item)) }

func (l *list[T]) Replace(items []string) error {
	var values []T
	for _, item := range items {
		value, err := l.parse(item)
		if err != nil {
			return errors.New("want " + l.want)
		}
		values = append(values, value)
	}
	*l.field = values
	return nil
}

func (l *list[T]) GetSlice() (items []string) {
	for _, value := range *l.field {
		items = append(items, fmt.Sprint(value))
	}
	return items
}
