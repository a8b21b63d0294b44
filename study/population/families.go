package population

import (
	"slices"

	"lyapscope/data"
	"lyapscope/data/system"
	"lyapscope/study/textbook"
)

// Kind is a group of families that users would recognise.
type Kind int

// The kinds. From Noises on, none is chaotic by design.
const (
	Maps Kind = iota
	Thresholds
	Populations
	Seasonal
	Forced
	Flows
	FastAndSlow
	Delays
	Many
	Noises
	Events
	Cycles
	Kinds
)

func (k Kind) String() string {
	return kinds[k].name
}

// Family is a way to draw equations.
type Family struct {
	Name string
	draw func(dice) equations
	// calm says that chaos is not to be sought among them.
	calm bool
}

func either(name string, draw func(dice) equations) Family { return Family{name, draw, false} }

func calm(name string, draw func(dice) equations) Family { return Family{name, draw, true} }

// monitored sometimes has up to ten of a system's variables measured.
func monitored(draw func(dice) equations) func(dice) equations {
	return func(d dice) equations {
		e := draw(d)
		e.together = d.chance(0.25)
		return e
	}
}

var (
	smallMaps        = []func(dice) equations{oneHump, lagNet(bump, 1, 2), lagNet(smooth, 1, 3), lagPolynomial(2), vectorNet(hump, 2, 3)}
	smallCommunities = []func(dice) equations{oneSpecies(true, 1, 2), oneSpecies(false, 2, 3), community(false, 2, 3, 0.5), consumer, staged}
	linear           = filter(normalShocks, 1, 2, 0.1, 0.9)
)

// kinds gives each its share of every hundred series, which its families take in turn. The systems
// of Rogers, Johnson & Munch's validation sets are left out, so that study published stays a test.
var kinds = [Kinds]struct {
	name     string
	share    int
	families []Family
}{
	Maps: {"maps", 16, []Family{
		either("smooth net, 1 or 2 lags", lagNet(smooth, 1, 2)), either("wavy net, 1 or 2 lags", lagNet(wavy, 1, 2)),
		either("bump net, 1 or 2 lags", lagNet(bump, 1, 2)), either("kinked net, 1 to 3 lags", lagNet(kinked, 1, 3)),
		either("hump net, 2 to 5 lags", lagNet(hump, 2, 5)), either("smooth net, 2 to 4 variables", vectorNet(smooth, 2, 4)),
		either("wavy net, 2 or 3 variables", vectorNet(wavy, 2, 3)), either("bump net, 2 or 3 variables", vectorNet(bump, 2, 3)),
		either("kinked net, 2 or 3 variables", vectorNet(kinked, 2, 3)), either("quadratic of lags", lagPolynomial(2)),
		either("cubic of lags", lagPolynomial(3)), either("quadratics of variables", vectorPolynomial),
		either("one hump", oneHump), either("twist", twist), either("circle", circle),
		either("logistic", catalogued(true, 2.8, 4, system.Logistic)),
		either("Hénon", func(d dice) equations {
			return equations{Process: system.Henon(num(d.uniform(0.5, 1.7)), num(d.uniform(0.05, 0.35))), lagged: true}
		}),
		either("Ikeda", catalogued(false, 0.5, 0.9, system.Ikeda)), either("sine map", catalogued(true, 2, 3.6, textbook.Sine)),
		either("cubic map", catalogued(true, 2, 3, textbook.Cubic)), either("tent", catalogued(true, 0.8, 2, system.Tent)),
		either("Baier–Klein", catalogued(true, 0.6, 1.85, func(a number) system.Process { return system.BaierKlein(a, 0.1) })),
	}},
	Thresholds: {"maps with jumps", 4, []Family{
		either("regimes", regimes), either("wrapped phase", wrapped(false)), either("wrapped line", wrapped(true)), either("crashes", crashes),
	}},
	Populations: {"populations", 12, []Family{
		either("overcompensation", oneSpecies(false, 1, 1)), either("saturating crowding", oneSpecies(true, 1, 1)),
		either("lagged crowding", oneSpecies(false, 2, 3)), either("lagged, saturating crowding", oneSpecies(true, 2, 4)),
		either("competitors", community(false, 2, 3, 0)), either("saturating competitors", community(true, 2, 4, 0)),
		either("small food web", community(false, 2, 4, 1)), either("stages", staged), either("consumer and resource", consumer),
		either("Ricker", func(d dice) equations { return abundances(catalogued(true, 1, 3.8, textbook.LogRicker)(d)) }),
		either("predator and prey", catalogued(false, 0.9, 1.28, textbook.PredatorPrey)),
		either("patches", patches), either("Allee effect", sparse),
		either("community in unmeasured weather", weathered(false, smallCommunities...)),
	}},
	Seasonal: {"declared seasons and drivers", 7, []Family{
		either("seasonal community", toned(true, smallCommunities...)), either("seasonal map", toned(true, smallMaps...)),
		either("seasonal oscillator", toned(true, pendulum)), calm("seasonal noise", toned(true, faint)),
		either("community in measured weather", weathered(true, smallCommunities...)), either("map with a driver", weathered(true, smallMaps...)),
		calm("seasonal infection", toned(true, infection)), either("SEIR with births", epidemic),
		either("TSIR with births", generations(0.95, 1)), calm("damped TSIR with births", generations(0.88, 0.98)),
	}},
	Forced: {"undeclared forcing", 5, []Family{
		either("forced community", toned(false, smallCommunities...)), either("forced map", toned(false, smallMaps...)),
		either("modulated map", modulated), either("forced net", toned(false, lagNet(wavy, 1, 2), vectorNet(smooth, 2, 3), twist)),
		either("forced oscillator", toned(false, pendulum)), either("forced limit cycle", toned(false, relaxation, oscillators(1, 1))),
		calm("forced infection", toned(false, infection)), calm("noise and a tone", toned(false, faint)),
	}},
	Flows: {"flows", 18, []Family{
		either("conserving, 3 to 5 variables", conserving(3, 5)), either("two wings", mirrored), either("spiral", spiral),
		either("wavy feedback", feedback(wavy)), either("kinked feedback", feedback(kinked)), either("quadratic feedback", feedback(square)),
		either("cubic feedback", feedback(cubic)), either("hump feedback", feedback(hump)),
		either("wavy recurrent flow", recurrentFlow(wavy, 4, 5, 0.5)), either("two oscillators", oscillators(2, 2)),
		either("Rössler", rescaled(system.Rossler(0.2, 0.2, 5, 1), 0.08)), either("Thomas", rescaled(textbook.Thomas(0.19), 0.3)),
		either("Rucklidge", rescaled(textbook.Rucklidge(), 0.06)), either("Moore–Spiegel", rescaled(textbook.MooreSpiegel(), 0.03)),
		either("Hadley", rescaled(textbook.Hadley(8), 0.04)), either("Burke–Shaw", rescaled(textbook.BurkeShaw(), 0.012)),
		either("Sprott F", rescaled(textbook.SprottF(), 0.12)), either("Sprott M", rescaled(textbook.SprottM(), 0.12)),
		either("laser", rescaled(textbook.Laser(), 0.08)), either("shaken cycle", shakenCycle), calm("limit cycle", relaxation),
	}},
	FastAndSlow: {"fast and slow variables", 5, []Family{
		either("excitable", excitable), either("food chain", foodWeb), either("bursting map", slowMap),
		either("forced excitable", toned(false, excitable)), either("recurrent flow with slow units", recurrentFlow(hump, 4, 7, 0.03)),
	}},
	Delays: {"delay equations", 5, []Family{
		either("delayed bumps", delayedFeedback(bump)), either("delayed waves", delayedFeedback(wavy)), either("delayed humps", delayedFeedback(hump)),
		either("two delays", twoDelays), either("delayed births", delayedBirths),
	}},
	Many: {"many variables", 6, []Family{
		either("smooth recurrent map", monitored(recurrentMap(smooth))), either("wavy recurrent map", recurrentMap(wavy)), either("network of maps", monitored(network)),
		either("large community", monitored(community(false, 4, 9, 0.5))), either("conserving, 6 to 10 variables", monitored(conserving(6, 10))),
		either("large recurrent flow", recurrentFlow(hump, 7, 14, 0.5)), either("many oscillators", oscillators(3, 4)),
		either("hump net, 4 to 7 variables", monitored(vectorNet(hump, 4, 7))),
	}},
	Noises: {"noises", 9, []Family{
		calm("white", white), calm("short autoregression", filter(normalShocks, 1, 2, 0.1, 0.95)), calm("resonant noise", filter(normalShocks, 2, 2, 0.6, 0.99)),
		calm("long autoregression", filter(normalShocks, 3, 6, 0.3, 0.96)), calm("heavy tails", filter(heavyShocks, 1, 3, 0.1, 0.95)),
		calm("skewed shocks", filter(skewedShocks, 1, 3, 0.1, 0.95)), calm("bounded shocks", filter(boundedShocks, 1, 2, 0.1, 0.9)),
		calm("clustered shocks", filter(clusteredShocks, 1, 2, 0.05, 0.9)), calm("bent noise", bent(filter(normalShocks, 1, 3, 0.2, 0.95))),
		calm("shaken net", shakenNet), calm("linear web", linearWeb), calm("random walk", walk), calm("many time scales", manyScales), calm("wells", wells),
		calm("loose web", looseWeb), calm("dropouts", dropouts), calm("random coefficient", fickle),
	}},
	Events: {"random events", 8, []Family{
		calm("sparse shocks", filter(sparseShocks, 1, 3, 0.3, 0.93)), calm("overlapping bumps", events(bumps, false)), calm("separate bumps", events(bumps, true)),
		calm("ringing", events(ringing, false)), calm("separate waves", events(harmonics, true)), calm("switching levels", switching), calm("resets", resets),
	}},
	Cycles: {"cycles and tones", 5, []Family{
		calm("pulses", beats(bumps)), calm("strides", beats(harmonics)), calm("wandering phase", wandering), calm("torus", torus), calm("bent torus", bent(torus)),
	}},
}

// Families lists those of a kind.
func (k Kind) Families() []Family { return kinds[k].families }

// plainFamilies take their turns among the plain members. A name that is repeated has more of them.
var plainFamilies = []string{
	"smooth net, 1 or 2 lags", "wavy net, 1 or 2 lags", "bump net, 1 or 2 lags", "kinked net, 1 to 3 lags", "quadratic of lags", "cubic of lags", "one hump",
	"logistic", "Hénon", "sine map", "cubic map", "overcompensation", "saturating crowding", "lagged crowding", "lagged, saturating crowding", "Ricker",
	"white", "white", "short autoregression", "short autoregression", "resonant noise", "resonant noise", "shaken net", "random walk", "torus",
	"seasonal noise", "seasonal noise", "seasonal map", "noise and a tone", "pulses",
}

// traceFamilies do so among the traces. The hard kinds are there too, or the calibration would trust every long, clean record.
var traceFamilies = append(data.Map(slices.Concat(Flows.Families(), Delays.Families()), func(f Family) string { return f.Name }),
	"excitable", "food chain", "forced excitable", "recurrent flow with slow units", "forced oscillator", "forced limit cycle",
	"conserving, 6 to 10 variables", "large recurrent flow", "many oscillators",
	// These look like a spiking flow, and are not one.
	"pulses", "pulses", "strides", "strides", "wandering phase", "separate bumps", "overlapping bumps", "separate waves", "ringing", "bent torus")
