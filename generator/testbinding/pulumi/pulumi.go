// Package pulumi exports the Pulumi binding to the conformance tests, which compare it with the plugin's.
package pulumi

import "github.com/schemagen/schemagen/generator/internal/pulumi"

// Object is [pulumi.Object].
type Object = pulumi.Object

// Bind is [pulumi.Bind].
var Bind = pulumi.Bind
