package testprovider

import (
	"context"
	"encoding/json/v2"
	"errors"
	"net"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strconv"
	"time"

	"github.com/hashicorp/terraform-plugin-sdk/v2/diag"
	"github.com/hashicorp/terraform-plugin-sdk/v2/helper/schema"
)

// Report is what one process of the faulty provider observed. It is written to report_directory, as PID.json.
type Report struct {
	ProcessIDs  []int
	Environment []string
	Home        string
	// Connected records, by network, whether the address in the provider's settings could be reached.
	Connected map[string]bool
}

// HangMarker is the file that the faulty provider creates in report_directory before it hangs.
const HangMarker = "hanging"

// newFaultyProvider returns a provider that dials the test's listeners, reads its environment, starts a child, crashes and hangs.
func newFaultyProvider() *schema.Provider {
	newResource := func(onPlan schema.CustomizeDiffFunc) *schema.Resource {
		return &schema.Resource{CustomizeDiff: onPlan, Schema: fields{"size": {Type: schema.TypeInt, Optional: true, ForceNew: true, Default: 3}}}
	}
	return &schema.Provider{
		Schema:               fields{"tcp": newString(nil), "udp": newString(nil), "unix": newString(nil), "report_directory": newString(nil)},
		ConfigureContextFunc: configureFaultyProvider,
		ResourcesMap: map[string]*schema.Resource{
			"faulty_crash": newResource(func(context.Context, *schema.ResourceDiff, any) error { panic("crash on purpose") }),
			"faulty_hang": newResource(func(_ context.Context, _ *schema.ResourceDiff, directory any) error {
				return hangPlan(directory)
			}),
			// This crash ends the concurrent validations of the other resources too.
			"faulty_validator": {Schema: fields{"name": newString(func(any, string) ([]string, []error) { panic("crash on purpose") })}},
			"faulty_sound":     newResource(nil),
			"faulty_empty":     newEmptyBlockResource(),
			"faulty_lookup":    newLookupResource(),
		},
	}
}

func hangPlan(reportDirectory any) error {
	err := os.WriteFile(filepath.Join(reportDirectory.(string), HangMarker), nil, 0o600)
	time.Sleep(time.Hour)
	return err
}

// newEmptyBlockResource crashes on an empty block, which the SDK represents as nil.
func newEmptyBlockResource() *schema.Resource {
	return &schema.Resource{
		Schema: fields{"stack": newBlock(schema.TypeList, 1, fields{
			"image": {Type: schema.TypeString, Optional: true, ForceNew: true}, "tag": newString(nil), "user": newString(nil),
		})},
		CustomizeDiff: func(_ context.Context, diff *schema.ResourceDiff, _ any) error {
			if slices.Contains(diff.Get("stack").([]any), nil) {
				panic("crash on purpose")
			}
			return nil
		},
	}
}

// newLookupResource hangs whenever plan_id gets a new known value, as a provider does that retries an API call.
func newLookupResource() *schema.Resource {
	return &schema.Resource{
		Schema: fields{"plan_id": {Type: schema.TypeString, Required: true}, "size": {Type: schema.TypeInt, Optional: true, ForceNew: true, Default: 3}},
		CustomizeDiff: func(_ context.Context, diff *schema.ResourceDiff, directory any) error {
			if diff.HasChange("plan_id") && diff.NewValueKnown("plan_id") {
				return hangPlan(directory)
			}
			return nil
		},
	}
}

func configureFaultyProvider(_ context.Context, data *schema.ResourceData) (any, diag.Diagnostics) {
	child := exec.Command(os.Args[0], childArgument)
	requestOwnGroup(child)
	if err := child.Start(); err != nil {
		return nil, diag.FromErr(err)
	}
	report := Report{ProcessIDs: []int{os.Getpid(), child.Process.Pid}, Environment: os.Environ(), Home: os.Getenv("HOME"), Connected: map[string]bool{}}
	for _, network := range []string{"tcp", "udp", "unix"} {
		connection, err := net.Dial(network, data.Get(network).(string))
		if err == nil {
			_, err = connection.Write([]byte("x"))
		}
		report.Connected[network] = err == nil
	}
	directory := data.Get("report_directory").(string)
	encoded, err := json.Marshal(report)
	return directory, diag.FromErr(errors.Join(err, os.WriteFile(filepath.Join(directory, strconv.Itoa(os.Getpid())+".json"), encoded, 0o600)))
}
