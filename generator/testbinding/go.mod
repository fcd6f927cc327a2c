// This module lets the conformance module use the generator's internal bindings without making them public API.
module github.com/schemagen/schemagen/generator/testbinding

go 1.27.0

require github.com/schemagen/schemagen v0.0.0-00010101000000-000000000000

replace github.com/schemagen/schemagen => ../../
