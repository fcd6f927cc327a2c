package main

import (
	"fmt"
	"path/filepath"

	"github.com/spf13/cobra"

	"github.com/schemagen/schemagen"
	"github.com/schemagen/schemagen/internal/cli"
)

func newInitCommand() *cobra.Command {
	var name string
	command := &cobra.Command{
		Use:   "init [DIR]",
		Short: "Start a canonical schema",
		Long:  "Start a canonical schema with one resource, in DIR or else in ./schema,\nand write a .schemagen.hcl that names it. Nothing is overwritten.",
		Example: `  schemagen init
  schemagen init cloud
  schemagen init schema --package-name cloud`,
		Args: cli.RequireArguments("[DIR]"),
		RunE: func(command *cobra.Command, args []string) error {
			dir := append(args, "schema")[0]
			result, err := schemagen.Init(dir, name)
			if err != nil {
				return err
			}
			// The settings go where generate will run: here, unless the schema is elsewhere.
			root, schemaPath := ".", filepath.Clean(dir)
			if !filepath.IsLocal(dir) {
				root, schemaPath = filepath.Dir(schemaPath), filepath.Base(schemaPath)
			}
			configPath, err := schemagen.InitConfig(root, schemaPath)
			if err != nil {
				return err
			}
			nextCommand := fmt.Sprintf("schemagen generate %q", dir)
			if configPath != "" {
				result.Written = append(result.Written, configPath)
				if root == "." {
					nextCommand = "schemagen generate"
				}
			}
			for _, path := range result.Written {
				cli.Printf(command.OutOrStdout(), "%s", path)
			}
			cli.Printf(command.ErrOrStderr(), "edit these, then run: %s", nextCommand)
			return nil
		},
	}
	command.Flags().StringVar(&name, "package-name", "", "the provider's `NAME` (default: the directory's name where that suits, else example)")
	return command
}
