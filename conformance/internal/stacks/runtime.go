//go:build tools

package stacks

// Generated Go imports this runtime, and takes its version from this module.
import _ "github.com/hashicorp/terraform-cdk-go/cdktf"
