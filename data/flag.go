package data

import (
	"errors"
	"fmt"
)

// Flag names a setting as the command line does, but without the dashes. An
// error that a setting would mend carries its Flag, so that a form can point
// at it without parsing the message.
type Flag string

// The flags that errors in reading and preparing a series may carry.
const (
	AggregateFlag Flag = "aggregate"
	BinFlag       Flag = "bin"
	BirthsFlag    Flag = "births"
	ByFlag        Flag = "by"
	ColumnFlag    Flag = "column"
	DateOrderFlag Flag = "date-order"
	DecimalFlag   Flag = "decimal"
	FromFlag      Flag = "from"
	HeaderFlag    Flag = "header"
	OrderFlag     Flag = "order"
	SkipFlag      Flag = "skip"
	MissingFlag   Flag = "missing"
	PrepareFlag   Flag = "prepare"
	ReplicateFlag Flag = "replicate"
	SeparatorFlag Flag = "separator"
	SheetFlag     Flag = "sheet"
	TimeFlag      Flag = "time"
	ToFlag        Flag = "to"
	TransformFlag Flag = "transform"
	WideFlag      Flag = "wide"
)

type flagError struct {
	error
	flag Flag
}

func (e flagError) Unwrap() error { return e.error }

// Errorf is fmt.Errorf for an error that the flag would mend. The message is left as it is.
func (f Flag) Errorf(format string, args ...any) error {
	return flagError{fmt.Errorf(format, args...), f}
}

// FlagOf returns the flag that would mend an error, or "" if it names none.
func FlagOf(err error) Flag {
	found, _ := errors.AsType[flagError](err)
	return found.flag
}

// UsageError is a wrong value of a flag, as against a fault in the data.
type UsageError struct{ error }

func (e UsageError) Unwrap() error { return e.error }

// Usagef is like Errorf, but returns a UsageError.
func (f Flag) Usagef(format string, args ...any) error {
	return UsageError{f.Errorf(format, args...)}
}
