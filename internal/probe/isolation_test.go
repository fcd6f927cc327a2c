//go:build unix

package probe

import (
	"context"
	"encoding/json/v2"
	"errors"
	"fmt"
	"io"
	"net"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"syscall"
	"testing"
	"time"

	"github.com/schemagen/schemagen/internal/probe/internal/testprovider"
	"github.com/schemagen/schemagen/model"
)

// faultyFixture is the faulty provider, with settings that name listeners which the test owns.
type faultyFixture struct {
	binary, reportDirectory, socketDirectory string
	options                                  Options
}

func newFaultyFixture(t *testing.T) *faultyFixture {
	t.Helper()
	// A test's own temporary directory can exceed the length of a socket address.
	socketDirectory, err := os.MkdirTemp("/tmp", "sg") //nolint:usetesting
	requireNoError(t, err)
	tcp, tcpErr := net.Listen("tcp4", "127.0.0.1:0")
	udp, udpErr := net.ListenPacket("udp4", "127.0.0.1:0")
	unix, unixErr := net.Listen("unix", filepath.Join(socketDirectory, "socket"))
	requireNoError(t, errors.Join(tcpErr, udpErr, unixErr))
	t.Cleanup(func() {
		for _, listener := range []io.Closer{tcp, udp, unix} {
			requireNoError(t, listener.Close())
		}
		requireNoError(t, os.RemoveAll(socketDirectory))
	})
	f := &faultyFixture{binary: installProvider(t, "faulty"), reportDirectory: t.TempDir(), socketDirectory: socketDirectory}
	f.options.ProviderConfig = writeFile(t, "settings.hcl", fmt.Sprintf(
		"provider \"faulty\" {\n tcp = %q\n udp = %q\n unix = %q\n report_directory = %q\n}", tcp.Addr(), udp.LocalAddr(), unix.Addr(), f.reportDirectory))
	return f
}

func (f *faultyFixture) readReports(t *testing.T) (reports []testprovider.Report) {
	t.Helper()
	files, err := filepath.Glob(filepath.Join(f.reportDirectory, "*.json"))
	requireNoError(t, err)
	for _, file := range files {
		var report testprovider.Report
		data, err := os.ReadFile(file)
		requireNoError(t, errors.Join(err, json.Unmarshal(data, &report)))
		reports = append(reports, report)
	}
	return reports
}

func waitUntil(condition func() bool) bool {
	deadline := time.Now().Add(time.Minute)
	for !condition() && time.Now().Before(deadline) {
		time.Sleep(10 * time.Millisecond)
	}
	return condition()
}

func hasExited(processID int) bool {
	// In a container without an init process, an orphan stays a zombie.
	status, _ := os.ReadFile(fmt.Sprintf("/proc/%d/stat", processID))
	return syscall.Kill(processID, 0) != nil || strings.Contains(string(status), ") Z ")
}

// waitForHang reports whether the provider has started a call that does not return.
func (f *faultyFixture) waitForHang() bool {
	return waitUntil(func() bool {
		_, err := os.Stat(filepath.Join(f.reportDirectory, testprovider.HangMarker))
		return err == nil
	})
}

func (f *faultyFixture) checkNoProcessRemains(t *testing.T) {
	t.Helper()
	reports := f.readReports(t)
	if len(reports) == 0 {
		t.Fatal("the provider wrote no report")
	}
	for _, report := range reports {
		for _, processID := range report.ProcessIDs {
			if !waitUntil(func() bool { return hasExited(processID) }) {
				t.Errorf("process %d outlived the run", processID)
				requireNoError(t, syscall.Kill(processID, syscall.SIGKILL))
			}
		}
	}
}

func (f *faultyFixture) checkCleanup(t *testing.T) {
	t.Helper()
	f.checkNoProcessRemains(t)
	for _, report := range f.readReports(t) {
		if _, err := os.Stat(report.Home); !errors.Is(err, os.ErrNotExist) {
			t.Errorf("the provider's home %s outlived the run", report.Home)
		}
	}
}

func TestFaultyProviderIsIsolatedAndLosesOnlyItsOwnFacts(t *testing.T) {
	f := newFaultyFixture(t)
	f.options.CallTimeout = 2 * time.Second
	t.Setenv("PROBE_TEST_SECRET", "secret-value")
	pkg, diagnostics := Load(t.Context(), f.binary, "", f.options)
	if diagnostics.Err() != nil || !strings.Contains(diagnostics.Error(), "5 of 7 schemas, so some of their facts may be unknown: faulty_crash, faulty_empty, faulty_hang, ...") {
		t.Fatalf("diagnostics are %q; expected a note that names the failed resources", diagnostics)
	}
	checkFacts(t, pkg, map[string]string{
		"faulty_crash.size": "unknown[default replaces]", "faulty_hang.size": "unknown[default replaces]", "faulty_sound.size": "default=3 replaces=true",
		"faulty_validator":         "unknown[exactly_one_of]",
		"faulty_validator.name":    "unknown[one_of min max min_length max_length pattern conflicts_with required_with]",
		"faulty_empty.stack.image": "replaces=true", "faulty_lookup.size": "default=3 replaces=true",
	})
	for _, report := range f.readReports(t) {
		if fmt.Sprint(report.Connected) != "map[tcp:false udp:false unix:false]" {
			t.Errorf("the provider's connections gave %v; expected all to fail", report.Connected)
		}
		if slices.ContainsFunc(report.Environment, func(variable string) bool {
			return strings.HasPrefix(variable, "PATH=") || strings.Contains(variable, "secret-value") || variable == "HOME="+os.Getenv("HOME")
		}) {
			t.Errorf("the provider inherited a variable: %q", report.Environment)
		}
	}
	f.checkCleanup(t)
}

func TestAnInterruptStopsTheProvider(t *testing.T) {
	for name, interrupt := range map[string]func(context.CancelFunc){
		"signal":  func(context.CancelFunc) { _ = syscall.Kill(os.Getpid(), syscall.SIGINT) },
		"context": func(cancel context.CancelFunc) { cancel() },
	} {
		t.Run(name, func(t *testing.T) {
			f := newFaultyFixture(t)
			f.options.CallTimeout = 2 * time.Minute
			ctx, cancel := context.WithCancel(t.Context())
			defer cancel()
			go func() {
				if f.waitForHang() {
					interrupt(cancel)
				}
			}()
			if pkg, diagnostics := Load(ctx, f.binary, "", f.options); pkg != nil || !strings.Contains(diagnostics.Error(), "interrupted") {
				t.Errorf("diagnostics are %q; expected an error about the interrupt", diagnostics)
			}
			f.checkCleanup(t)
		})
	}
}

// The test runs itself as the host process, which loads the provider until it is killed.
func TestKillingTheHostKillsTheProviderAndItsChild(t *testing.T) {
	const binaryVariable, settingsVariable = "PROBE_TEST_BINARY", "PROBE_TEST_SETTINGS"
	if binary := os.Getenv(binaryVariable); binary != "" {
		loadProvider(t, binary, Options{ProviderConfig: os.Getenv(settingsVariable), CallTimeout: 2 * time.Minute})
		return
	}
	f := newFaultyFixture(t)
	host := exec.CommandContext(t.Context(), os.Args[0], "-test.run=^"+t.Name()+"$")
	host.Env = append(os.Environ(), binaryVariable+"="+f.binary, settingsVariable+"="+f.options.ProviderConfig, "TMPDIR="+f.socketDirectory)
	requireNoError(t, host.Start())
	if !f.waitForHang() {
		t.Fatal("the provider did not reach the call that hangs")
	}
	requireNoError(t, host.Process.Kill())
	if err := host.Wait(); err == nil {
		t.Fatal("the host exited before it was killed")
	}
	f.checkNoProcessRemains(t)

	// The next run removes the temporary directories that the killed host left.
	t.Setenv("TMPDIR", f.socketDirectory)
	loadProvider(t, f.binary, Options{Skip: true})
	f.checkCleanup(t)
	if entries, err := os.ReadDir(f.socketDirectory); err != nil || len(entries) != 1 {
		t.Errorf("the temporary directory holds %v (error %v); expected only the test's socket", entries, err)
	}
}

func TestWithoutIsolationTheProviderOnlyValidates(t *testing.T) {
	original := verifyIsolation
	verifyIsolation = func() error { return errors.New("unavailable") }
	t.Cleanup(func() { verifyIsolation = original })
	f := newFaultyFixture(t)
	pkg, diagnostics := Load(t.Context(), f.binary, "", f.options)
	if diagnostics.Err() != nil || !strings.Contains(diagnostics.Error(), "only asked to validate") {
		t.Fatalf("diagnostics are %q; expected a warning about isolation", diagnostics)
	}
	if probed := pkg.Find(model.Resource, "faulty_sound").Body.Field("size").Probed; probed != model.ConstraintFacts|model.OneOfFact {
		t.Errorf("probed facts are %v; expected only those of validation", probed.Names())
	}
	if reports := f.readReports(t); reports != nil {
		t.Errorf("the provider was configured: %+v", reports)
	}
}
