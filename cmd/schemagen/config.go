package main

import (
	"errors"
	"io/fs"

	"github.com/spf13/cobra"
	"github.com/spf13/pflag"

	"github.com/schemagen/schemagen"
	"github.com/schemagen/schemagen/internal/cli"
	"github.com/schemagen/schemagen/internal/projectfile"
	"github.com/schemagen/schemagen/model"
)

// applyConfig reads ./.schemagen.hcl into config, to which the command's flags are bound,
// and then restores the flags and the SCHEMA argument that were given.
func applyConfig(command *cobra.Command, args []string, config *schemagen.Config) error {
	loaded, err := schemagen.LoadConfig(".")
	switch {
	case errors.Is(err, fs.ErrNotExist) && len(args) == 0:
		return model.Errorf(model.Position{}, "%s takes SCHEMA, unless the current directory has a .schemagen.hcl", command.CommandPath()).
			WithFix("name the schema, or run schemagen init")
	case errors.Is(err, fs.ErrNotExist):
		config.Schema = args[0]
		return nil
	case err != nil:
		return err
	}
	var restorers []func() error
	command.Flags().Visit(func(flag *pflag.Flag) {
		if slice, isSlice := flag.Value.(pflag.SliceValue); isSlice {
			values := slice.GetSlice()
			restorers = append(restorers, func() error { return slice.Replace(values) })
		} else {
			value := flag.Value.String()
			restorers = append(restorers, func() error { return flag.Value.Set(value) })
		}
	})
	loaded.Source.Probe.Progress = config.Source.Probe.Progress
	*config = *loaded
	for _, restore := range restorers {
		err = errors.Join(err, restore())
	}
	if len(args) > 0 {
		config.Schema = args[0]
	}
	return err
}

// locateConfigErrors makes the errors of a command point at the settings in ./.schemagen.hcl that they concern.
func locateConfigErrors(command *cobra.Command) *cobra.Command {
	run := command.RunE
	command.RunE = func(command *cobra.Command, args []string) error {
		err := run(command, args)
		if err == nil || errors.Is(err, cli.ErrCheckFailed) || errors.Is(err, cli.ErrReported) {
			return err
		}
		diagnostics := model.AsDiagnostics(err)
		return append(diagnostics, projectfile.LocateSettings(".", diagnostics)...)
	}
	return command
}
