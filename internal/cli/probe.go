package cli

import (
	"fmt"
	"io"

	"github.com/spf13/cobra"

	"github.com/schemagen/schemagen/internal/probe"
)

// addProbeFlags adds the flags for a provider as a source, and shows the progress of probing on a terminal.
func addProbeFlags(command *cobra.Command, options *probe.Options) {
	flags := command.Flags()
	flags.BoolVar(&options.Skip, "no-probe", false, "when running a provider's binary, read only its schema")
	flags.StringVar(&options.ProviderConfig, "provider-config", "", "probe a provider's binary with the placeholder settings in `FILE`")
	options.Progress = func(providerName string, doneCount, totalCount int) {
		switch w := command.ErrOrStderr(); {
		case !IsTerminal(w):
		case doneCount == totalCount:
			_, _ = io.WriteString(w, clearLineSequence)
		default:
			_, _ = fmt.Fprintf(w, "%sprobing %s: %d of %d", clearLineSequence, providerName, doneCount, totalCount)
		}
	}
}
