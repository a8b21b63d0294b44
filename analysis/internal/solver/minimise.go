package solver

import "context"

// Problem is a likelihood whose gradient and information are those of a sum of
// squared residuals.
type Problem interface {
	// Evaluate returns −2 ln likelihood, up to a constant, and the variance of
	// the residuals.
	Evaluate(weights []float64) (misfit, variance float64)
	// Linearise adds the Jacobian and residuals to the problem's Equations. The
	// weights are those last evaluated.
	Linearise(weights []float64)
}

// Effort bounds a spell of training.
type Effort struct {
	Iterations int
	// Tolerance ends training when three steps running each gain less.
	Tolerance float64
	// Enough ends training once the residuals' variance is no greater.
	Enough float64
}

// For returns the effort for so many rows. Gains in the loss grow with the rows,
// and so do the differences between models that training has to resolve.
func (e Effort) For(rows int) Effort {
	e.Tolerance *= max(1, float64(rows)/400)
	return e
}

// State is where a minimisation stands. Its zero value starts a new one.
type State struct {
	Misfit, Variance float64
	// Loss is what is minimised: Misfit + Σ precision × weight².
	Loss float64
	// Damping is kept so that a later spell can resume at speed.
	Damping float64
}

func (e *Equations) evaluate(problem Problem, weights []float64, damping float64) State {
	s := State{Damping: damping}
	s.Misfit, s.Variance = problem.Evaluate(weights)
	s.Loss = s.Misfit
	for i, precision := range e.Precision {
		s.Loss += precision * weights[i] * weights[i]
	}
	return s
}

// Minimise improves weights in place by Levenberg–Marquardt, with Nielsen's
// rule for the damping. It stops early if ctx ends.
func (e *Equations) Minimise(ctx context.Context, problem Problem, weights []float64, damping float64, effort Effort) State {
	s := e.evaluate(problem, weights, damping)
	moved, slow, backOff := true, 0, 2.0
	for range effort.Iterations {
		if slow == 3 || s.Variance <= effort.Enough || ctx.Err() != nil {
			break
		}
		if moved {
			e.Linearise(problem, weights)
		}
		moved = false
		if step := e.Solve(weights, s.Variance, s.Damping); step != nil {
			expected := 0.0
			for i, move := range step {
				e.trial[i] = weights[i] + move
				expected += move * ((e.Descent(i)+s.Damping*move)/s.Variance - e.Precision[i]*weights[i])
			}
			next := e.evaluate(problem, e.trial, s.Damping)
			if gain := s.Loss - next.Loss; gain > 0 {
				if slow++; gain > effort.Tolerance {
					slow = 0
				}
				agreement := 2*gain/expected - 1
				next.Damping *= max(0.2, 1-agreement*agreement*agreement)
				copy(weights, e.trial)
				s, moved, backOff = next, true, 2
			} else if expected < 1e-3*effort.Tolerance {
				break
			}
		}
		if !moved {
			s.Damping = max(s.Damping*backOff, 1e-10)
			backOff = min(2*backOff, 64)
		}
	}
	return s
}
