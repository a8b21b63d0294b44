package pane

import (
	"fmt"
	"slices"
	"strings"

	"lyapscope/analysis/check/effects"
	"lyapscope/analysis/interval"
	"lyapscope/data"
	"lyapscope/internal/layout"
	"lyapscope/internal/report"
	"lyapscope/internal/style"
)

// withEffects draws a pane of the effect under the cursor, once there are any.
func withEffects(draw func(s Scene, m *effects.Matrix, w, h int) Drawing) Func {
	return func(s Scene, w, h int) Drawing {
		m := effects.Of(s.Result)
		switch {
		case m != nil:
			s.Effect = effects.Effect{On: min(s.Effect.On, len(m.Data.State)-1), Of: min(s.Effect.Of, len(m.Inputs)-1)}
			return draw(s, m, w, h)
		case s.Result.Finding != nil || s.Stopped:
			return s.noFit(w, h)
		}
		return Message("Waiting for the verdict…", w, h)
	}
}

// Effects is the matrix of mean effects, scrolled to the cursor. Its cells have their intervals if there is room.
var Effects = withEffects(func(s Scene, m *effects.Matrix, w, h int) Drawing {
	means, names, state := m.Means(), 0, m.Data.State
	name := func(of int) string { return strings.Replace(report.InputName(m, of), ", lag", "", 1) }
	for of := range m.Inputs {
		names = min(max(names, layout.Width(name(of))+1, len("of, lag")), w/2)
	}
	text := report.Interval
	widest := func() int {
		return 2 + slices.Max(report.List(means, func(i interval.Interval) int { return len(strings.TrimPrefix(text(i), "-")) }))
	}
	if names+1+(widest()+1)*len(state) > w {
		text = func(i interval.Interval) string { return report.Number(i.Estimate) }
	}
	cell := max(widest(), min(widest()+5, (w-1-names)/len(state)))
	window := func(at, count, room int) (from, to int) {
		from = max(0, at-max(room, 1)+1)
		return from, min(count, from+max(room, 1))
	}
	left, right := window(s.Effect.On, len(state), (w-1-names)/cell)
	top, bottom := window(s.Effect.Of, len(m.Inputs), h-1)
	lines := []string{style.Muted.Render(layout.Left(" of, lag", names+1) + report.Join(state[left:right], "", func(c data.Column) string { return layout.Left(" "+data.Printable(c.Name), cell) }))}
	for of := top; of < bottom; of++ {
		line := " " + layout.Left(name(of), names)
		for on := left; on < right; on++ {
			mean := means[on*len(m.Inputs)+of]
			value, render := text(mean), style.Muted.Render
			if !strings.HasPrefix(value, "-") {
				value = " " + value
			}
			if mean.Clear() {
				value, render = value+"*", style.Strong.Render
			}
			if s.Effect == (effects.Effect{On: on, Of: of}) {
				render = style.Accent.Inverse
			}
			line += layout.Left(render(value), cell)
		}
		lines = append(lines, line)
	}
	caption := []string{"means, not causes"}
	if bottom-top < len(m.Inputs) || right-left < len(state) {
		caption = slices.Insert(caption, 0, fmt.Sprintf("input %d/%d", s.Effect.Of+1, len(m.Inputs)))
	}
	return Drawing{layout.Block(w, h, lines...), caption,
		[]string{report.Interval(means[s.Effect.On*len(m.Inputs)+s.Effect.Of]), entry(style.Strong, "*", "not 0")}}
})

// EffectInTime follows the effect under the cursor.
var EffectInTime = withEffects(func(s Scene, m *effects.Matrix, w, h int) Drawing {
	plot, every := report.CoursePlot(m, m.Courses([]effects.Effect{s.Effect})[0]).Averaged(w)
	return Drawing{Body: plot.Render(w, h), Caption: averaged(every), Legend: []string{report.EffectName(m, s.Effect)}}
})

// Response is the curve of the input under the cursor.
var Response = withEffects(func(s Scene, m *effects.Matrix, w, h int) Drawing {
	plot := report.ResponsePlot(m, s.Effect, m.Responses(s.Effect.Of)[s.Effect.On])
	return Drawing{plot.Render(w, h), []string{"next " + report.Coordinate(m.Data, s.Effect.On).Name}, []string{named("by", report.InputName(m, s.Effect.Of))}}
})

// ByDriver has the local exponents against the covariate under the cursor, or else the first.
var ByDriver = withEffects(func(s Scene, m *effects.Matrix, w, h int) Drawing {
	driver := m.Data.Series.Covariates[0]
	if in := m.Inputs[s.Effect.Of]; in.Role == effects.Covariate {
		driver = in.Column
	}
	if m.Best.Lags == 0 {
		return Message("The past does not help, so there are no local exponents.", w, h)
	}
	return Drawing{report.DriverPlot(s.Result, s.Horizon, driver).Render(w, h), []string{s.horizon()}, []string{named("by", data.Printable(driver.Name)), entry(style.Strong, "⠒", "medians")}}
})
