//go:build !linux

package testprovider

import "os/exec"

// requestOwnGroup does nothing: only the Linux sandbox keeps a child from leaving its process group.
func requestOwnGroup(*exec.Cmd) {}
