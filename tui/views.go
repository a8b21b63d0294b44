package tui

import (
	"slices"

	"lyapscope/internal/check"
	"lyapscope/internal/report"
	"lyapscope/tui/pane"
)

// view is a screenful of panes, laid out two to a row. Of three, the first
// has the left half to itself.
type view struct {
	name  string
	panes []paneEntry
}

type paneEntry struct {
	title string
	draw  pane.Func
	// compared takes the place of draw in a comparison.
	compared pane.CompareFunc
	// check, if set, gives the Doc of which the pane shows a part, in place of draw.
	check *check.Check
	part  check.Pane
	// about tells how to read the pane, in the help.
	about string
	// live panes are redrawn at every step of a run; the others only when the
	// data, the model or the finding changes.
	live bool
	// grid gives the arrows to the cursor in the grid of candidates.
	grid bool
	// linked panes follow the time cursor, and give it the arrows.
	linked bool
	// births keeps the pane out of its view unless the series has births.
	births bool
}

var localPane = paneEntry{title: "Local exponents", draw: pane.Local, linked: true,
	about: "How fast a small error grows (above 0) or fades (below 0) over the horizon, from each time in the series. A stable series can still have unpredictable moments."}

var residualPane = paneEntry{title: "Residuals", draw: pane.Residuals, linked: true,
	about: "What the predictions miss, over time. Runs, trends or bursts mean that the model leaves something out."}

// views are reached with [ and ].
var views = slices.Concat([]view{
	{"Overview", []paneEntry{
		{title: "Data", draw: pane.Data, linked: true,
			about: "The series on the scale of the fit. Marks show the fifth of the times from which forecasts go wrong fastest."},
		{title: "Models", draw: pane.Models, live: true, grid: true,
			about: "Each candidate's cross-validation score (GCV): lower is better, and the mean scores about 1. * marks the best, and + a positive exponent λ. Trust λ more if the close rivals, which are not dimmed, agree. If the best was refitted to allow for observation noise, the headline has the corrected λ, and the cell the plain one."},
		localPane,
		{title: "Confidence", draw: pane.Confidence, live: true,
			about: "On the left, draws of λ over the rival models, their errors and the luck of the path: the calibrated interval is their middle, and support the confidence that the series is chaotic. On the right, the likelihood set: each dot is a regression whose residual sum of squares (RSS) is under the cutoff. Zoom for the local intervals and the rivals."},
	}},
}, predictabilityViews, report.List(check.All, checkView), attractorViews, []view{
	{"Checks", []paneEntry{
		{title: "Residuals by fit", draw: pane.ResidualsByFit, linked: true, about: "What the best model misses, against what it predicts. A bend means that the model is too stiff, and a funnel that another scale may suit."},
		residualPane,
		{title: "Autocorrelation", draw: pane.Autocorrelation, about: "The correlation of residuals so many steps apart. Of independent ones, 95% lie between the dashes. A small Ljung–Box p means that the model leaves a pattern: try more lags, a season or a covariate."},
		{title: "Skill and noise", draw: pane.SkillAndNoise, about: "The share of the mean's and of a linear model's squared error that is saved on rows left out of the fit; the two kinds of noise; and the exponent of the model run without noise."},
	}},
})

// predictabilityViews show where predictability is lost.
var predictabilityViews = []view{
	{"Predictability", []paneEntry{
		overTimePane,
		markedSeriesPane,
		{title: "By state", draw: pane.ByState, linked: true,
			about: "Each local exponent against the value that it starts from, and against the susceptibles if there are any. Where the dots stand high, the future is hardest to predict."},
		{title: "By season", draw: pane.BySeason,
			about: "The median and quartiles of the local exponents that start in each part of the season. The season is the one in the settings, or else the calendar's year."},
	}},
	{"Horizons", []paneEntry{
		{title: "By horizon", draw: pane.ByHorizon,
			about: "Histograms of the local exponents over 1, 2, 4, … steps, on one axis with a line at 0. They close in on the global exponent as the horizon grows."},
		{title: "Spread", draw: pane.Spread,
			about: "The interquartile range of the local exponents against horizon. With enough noise and nonlinearity, it ends up falling along the line, whose slope is -0.5."},
		{title: "Forecast errors", draw: pane.ForecastErrors,
			about: "Do large local exponents precede large errors in the model's own forecasts of the data that it was fitted to? The ratio sets the top fifth against the rest, and the interval of the rank correlation allows for overlapping windows."},
		{title: "Susceptibles", draw: pane.Susceptibles, births: true, linked: true,
			about: "The susceptibles, less their mean, as births add to them and cases use them up. The reporting rate is the share of infections that the cases must be for the two to balance."},
	}},
}

var overTimePane = paneEntry{title: "Local λ in time", draw: pane.OverTime, linked: true,
	about: "How fast a small error made at each time grows (above 0) or fades (below 0) over the horizon. The shading is the interval for each time on its own."}

var markedSeriesPane = paneEntry{title: "Series", draw: pane.Data, linked: true,
	about: "The series, with the fifth of its times that have the largest local exponents marked. See whether the marks fall on peaks, troughs or the start of a rise."}

var attractorViews = []view{{name: "Attractor", panes: []paneEntry{
	{title: "Attractor", draw: pane.Attractor, linked: true,
		about: "Each value against the one before it; for a vector state its first two coordinates, and with births the cases against the susceptibles. Triangles mark the states from which forecasts go wrong fastest, or a sample of them in a crowd."},
	markedSeriesPane,
	overTimePane,
}}}

// inspectionView shows the candidate that was picked in the grid.
var inspectionView = view{"Candidate", []paneEntry{
	{title: "Fit", draw: pane.Fitted, linked: true, about: "The data, and the candidate's prediction of each value from those before it."},
	residualPane,
	localPane,
	{title: "Spectrum", draw: pane.Spectrum, about: "The share of variance explained (R²) and all of the candidate's exponents. The first is the global exponent λ."},
}}

func (m *model) currentView() view {
	if m.inspection != nil {
		return inspectionView
	}
	v := m.views()[m.view]
	if m.study.Series().Births == nil {
		v.panes = slices.DeleteFunc(slices.Clone(v.panes), func(e paneEntry) bool { return e.births })
	}
	return v
}

func (m *model) focused() paneEntry { return m.currentView().panes[m.place.focus] }
