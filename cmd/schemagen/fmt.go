package main

import (
	"time"

	"github.com/spf13/cobra"

	"github.com/schemagen/schemagen"
	"github.com/schemagen/schemagen/internal/cli"
)

func newFmtCommand() *cobra.Command {
	var check bool
	command := &cobra.Command{
		Use:   "fmt DIR",
		Short: "Lay out canonical HCL in the standard way",
		Long:  "Lay out a directory or file of canonical HCL in the standard way. Comments and order stay.",
		Example: `  schemagen fmt schema
  schemagen fmt schema --check`,
		Args: cli.RequireArguments("DIR"),
		RunE: func(command *cobra.Command, args []string) error {
			start := time.Now()
			result, err := schemagen.Format(args[0], check)
			if err != nil {
				return err
			}
			return printSummary(command, result, check, start)
		},
	}
	command.Flags().BoolVar(&check, "check", false, "change nothing, list the files that need it, and exit 1 if there are any")
	return command
}
