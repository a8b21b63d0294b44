package pinned

import (
	"slices"
	"strings"
)

// tellApart names runs of one input by the flags that their commands do not all
// share. It returns nil if the inputs differ, or if the flags do not.
func tellApart(commands []string) []string {
	var flags [][]string
	input, _, _ := strings.Cut(commands[0], " --")
	for _, command := range commands {
		parts := strings.Split(command, " --")
		if parts[0] != input {
			return nil
		}
		flags = append(flags, parts[1:])
	}
	name := func(flag string) string { name, _, _ := strings.Cut(flag, " "); return name }
	var differing []string
	for _, flag := range slices.Concat(flags...) {
		if slices.ContainsFunc(flags, func(other []string) bool { return !slices.Contains(other, flag) }) && !slices.Contains(differing, name(flag)) {
			differing = append(differing, name(flag))
		}
	}
	if differing == nil {
		return nil
	}
	labels := make([]string, len(commands))
	for i, own := range flags {
		var words []string
		for _, wanted := range differing {
			if at := slices.IndexFunc(own, func(flag string) bool { return name(flag) == wanted }); at >= 0 {
				words = append(words, "--"+own[at])
			} else {
				words = append(words, "default --"+wanted)
			}
		}
		labels[i] = strings.Join(words, ", ")
	}
	return labels
}
