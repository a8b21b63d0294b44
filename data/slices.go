package data

// Map converts each item, and keeps nil as nil.
func Map[From, To any](items []From, convert func(From) To) []To {
	if items == nil {
		return nil
	}
	out := make([]To, len(items))
	for i, item := range items {
		out[i] = convert(item)
	}
	return out
}

// Pick returns a copy of the items at some rows.
func Pick[T any, Row int | int32](items []T, rows []Row) []T {
	out := make([]T, len(rows))
	for i, row := range rows {
		out[i] = items[row]
	}
	return out
}
