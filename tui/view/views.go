package view

import (
	"slices"

	"lyapscope/analysis"
	"lyapscope/data"
	"lyapscope/internal/check"
	"lyapscope/internal/report"
	"lyapscope/tui/pane"
)

var localPane = Pane{Title: "Local exponents", Draw: pane.Local, Linked: true,
	About: "How fast a small error grows (above 0) or fades (below 0) over the horizon, from each time in the series. A stable series can still have unpredictable moments."}

var residualPane = Pane{Title: "Residuals", Draw: pane.Residuals, Linked: true,
	About: "What the predictions miss, over time. Runs, trends or bursts mean that the model leaves something out."}

// Main are the views of a run, which are reached with [ and ].
var Main = slices.Concat([]View{
	{"Overview", "The series, the models tried on it, and how sure their exponent λ is. Trust the verdict more if the close rivals in Models agree on the sign of λ.", []Pane{
		{Title: "Data", Draw: pane.Data, Linked: true, Wide: true,
			About: "The series, spaced on the scale of the fit. Marks show the fifth of the times from which forecasts go wrong fastest."},
		{Title: "Models", Draw: pane.Models, Live: true, Grid: true, Share: 13,
			About: "Each net's cross-validation score (GCV): lower is better, and the mean scores about 1. The valley is shaded, * marks the winner, and + a positive exponent λ. A cell's λ ignores observation noise. Below are the kinds of model that the headline draws on, with their weights; if radial bases won, as they often do for a flow, no cell has a star."},
		localPane,
		{Title: "Confidence", Draw: pane.Confidence, Live: true,
			About: "On the left, the law of λ: the rival models' draws, corrected by how such draws erred on simulated series. The calibrated interval is its middle, and support the probability of chaos. On the right, the likelihood set: each dot is a regression whose residual sum of squares (RSS) is under the cutoff. Zoom for the local intervals and the rivals."},
	}},
	{"Predictability", "When, from which values and in which season forecasts go wrong fastest. The higher the local λ, the less predictable: m jumps to the worst time.", []Pane{
		overTimePane,
		spare(markedSeriesPane),
		{Title: "By state", Draw: pane.ByState, Linked: true,
			About: "Each local exponent against the value that it starts from, and against the susceptibles if there are any. Where the dots stand high, the future is hardest to predict."},
		{Title: "By season", Draw: pane.BySeason, Only: func(s data.Series, settings analysis.Settings) bool {
			return settings.Season > 0 || s.Clock.Calendar != data.Plain
		},
			About: "The median and quartiles of the local exponents that start in each part of the season. The season is the one in the settings, or else the calendar's year."},
	}},
	{"Horizons", "How the local exponents settle on λ as you look further ahead. A wide spread means that some times are much harder to predict than others.", []Pane{
		{Title: "By horizon", Draw: pane.ByHorizon,
			About: "Histograms of the local exponents over 1, 2, 4, … steps, on one axis with a line at 0. They close in on the global exponent as the horizon grows."},
		{Title: "Spread", Draw: pane.Spread,
			About: "The interquartile range of the local exponents against horizon. With enough noise and nonlinearity, it ends up falling along the line, whose slope is -0.5."},
		{Title: "Forecast errors", Draw: pane.ForecastErrors,
			About: "Do large local exponents precede large errors in the model's own forecasts of the data that it was fitted to? The ratio sets the top fifth against the rest, and the interval of the rank correlation allows for overlapping windows."},
		{Title: "Susceptibles", Draw: pane.Susceptibles, Only: func(s data.Series, _ analysis.Settings) bool { return s.Births != nil }, Linked: true,
			About: "The susceptibles, less their mean, as births add to them and cases use them up. The reporting rate is the share of infections that the cases must be for the two to balance."},
	}},
}, report.List(check.All, ofCheck), []View{
	{"Effects", "How much each variable, lag and driver moves the next value of each variable. These are effects in the fitted model, not causes: the arrows choose one.", []Pane{
		{Title: "Effects", Draw: pane.Effects, Matrix: true,
			About: "The mean derivative of each column's next value by each row's input, on the scale of the fit. A star marks an interval that leaves out zero. A mean near zero can hide an effect that changes sign."},
		{Title: "In time", Draw: pane.EffectInTime, Matrix: true, About: "The chosen effect at each time, with its interval. It is level if the model is linear."},
		{Title: "Response", Draw: pane.Response, Matrix: true, About: "The mean next value when the chosen input is set to each value, and the rest stay as they were observed."},
		{Title: "Local λ by driver", Draw: pane.ByDriver, Matrix: true, Only: func(s data.Series, _ analysis.Settings) bool { return len(s.Covariates) > 0 },
			About: "Each local exponent against the covariate at its start, with the median of each fifth."},
	}},
	{"Attractor", "The series drawn against its own past, which shows the shape of its motion. Marks show the states from which forecasts go wrong fastest.", []Pane{
		{Title: "Attractor", Draw: pane.Attractor, Linked: true,
			About: "Each value against the one before it; for a vector state its first two coordinates, and with births the cases against the susceptibles. Triangles mark the states from which forecasts go wrong fastest, or a sample of them in a crowd."},
		markedSeriesPane,
		overTimePane,
	}},
	{"Checks", "What the best model fails to explain. Residuals should look like noise: any pattern is a reason to doubt the verdict.", []Pane{
		{Title: "Residuals by fit", Draw: pane.ResidualsByFit, Linked: true, About: "What the best model misses, against what it predicts. A bend means that the model is too stiff, and a funnel that another scale may suit."},
		residualPane,
		{Title: "Autocorrelation", Draw: pane.Autocorrelation, About: "The correlation of residuals so many steps apart. Of independent ones, 95% lie between the dashes. A small Ljung–Box p means that the model leaves a pattern: try more lags, a season or a covariate."},
		{Title: "Skill and noise", Draw: pane.SkillAndNoise, About: "The share of the mean's and of a linear model's squared error that is saved on rows left out of the fit; the two kinds of noise; and the exponent of the model run without noise."},
	}},
})

var overTimePane = Pane{Title: "Local λ in time", Draw: pane.OverTime, Linked: true, Wide: true,
	About: "How fast a small error made at each time grows (above 0) or fades (below 0) over the horizon. The band is the interval for each time on its own, and may run off the plot. A crowd of times is drawn as means: zoom in for each."}

var markedSeriesPane = Pane{Title: "Series", Draw: pane.Data, Linked: true, Wide: true,
	About: "The series, with the fifth of its times that have the largest local exponents marked. See whether the marks fall on peaks, troughs or the start of a rise."}

// Candidate shows the candidate that was picked in the grid.
var Candidate = View{"Candidate", "One of the models tried, which need not be the best. If it fits about as well but its λ has the other sign, the verdict is fragile.", []Pane{
	{Title: "Fit", Draw: pane.Fitted, Linked: true, About: "The data, and the candidate's prediction of each value from those before it."},
	residualPane,
	localPane,
	{Title: "Spectrum", Draw: pane.Spectrum, About: "The share of variance explained (R²) and all of the candidate's exponents. The first is the global exponent λ. For a chaotic series, the text gives those that the data resolve, and the dimension, with intervals."},
}}

// Comparison follow the other views while any run is pinned.
var Comparison = []View{
	{"Compare", "The pinned runs against the current one. Two differ only where the interval of their difference leaves out zero.", []Pane{
		{Title: "Verdicts", Compared: pane.CompareVerdicts, About: "The pinned runs, then the current one. Their letters stand for them in the other panes."},
		{Title: "Intervals", Compared: pane.CompareForest, About: "The global exponent, the 10th and 90th percentiles of the local ones, and the fraction of those that is positive. A series whose unit of time cannot be converted has a blank row."},
		{Title: "Differences", Compared: pane.CompareDifferences, About: "Two series differ where the interval of their difference leaves out zero. Levels are fifths of each series' own values."},
		{Title: "By level", Compared: pane.CompareStates, About: "Each local exponent against the level, on the scale of the fit, from which it starts."},
	}},
	{"Side by side", "Each run's series and local exponents. A histogram further to the right belongs to a less predictable series.", []Pane{
		{Title: "Series", Compared: pane.CompareSeries, About: "Each series, with the fifth of the times from which forecasts go wrong fastest."},
		{Title: "Histograms", Compared: pane.CompareHistograms, About: "Each series' local exponents, on one axis."},
	}},
}

// ofCheck shows a cross-check, which is not run until then.
func ofCheck(c *check.Check) View {
	return View{c.View, c.Guide, report.List(c.Panes, func(p check.Pane) Pane {
		return Pane{Title: p.Title, About: p.Help, Check: c, Part: p, Wide: p.Wide}
	})}
}

func spare(p Pane) Pane {
	p.Spare = true
	return p
}
