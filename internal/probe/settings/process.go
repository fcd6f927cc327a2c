package settings

import (
	"fmt"
	"io/fs"
	"path"
	"strings"
)

// readProcessFiles reads the directory that is named for the provider, if one is shipped.
// Its file "environment" has a variable on each line, and its directory "bin" has the stub commands.
func (b *Blocks) readProcessFiles(providerName string) error {
	environment, _ := fs.ReadFile(builtinFiles, path.Join(providerName, "environment"))
	entries, _ := fs.ReadDir(builtinFiles, path.Join(providerName, "bin"))
	b.Environment, b.Commands = strings.Fields(string(environment)), map[string][]byte{}
	b.Text = append(b.Text, environment...)
	for _, entry := range entries {
		script, err := fs.ReadFile(builtinFiles, path.Join(providerName, "bin", entry.Name()))
		if err != nil {
			return err
		}
		b.Commands[entry.Name()], b.Text = script, fmt.Append(b.Text, entry.Name(), string(script))
	}
	return nil
}
