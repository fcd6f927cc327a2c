//go:build !darwin && !(linux && (amd64 || arm64))

package sandbox

import (
	"errors"
	"os/exec"
	"runtime"
)

var errUnsupported = errors.New("network isolation is not implemented on " + runtime.GOOS + "/" + runtime.GOARCH)

func isolateCommand(*exec.Cmd) error { return errUnsupported }

func dialInSandbox(string) (connected bool, err error) { return false, errUnsupported }
