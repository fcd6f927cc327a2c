// Package cdktf exports the CDKTF binding to the conformance tests, which write programs against it.
package cdktf

import "github.com/schemagen/schemagen/generator/internal/cdktf"

//revive:disable:exported Each alias has the documentation of what it names.

type (
	Class    = cdktf.Class
	Language = cdktf.Language
	Member   = cdktf.Member
	Package  = cdktf.Package
	Runtime  = cdktf.Runtime
	Struct   = cdktf.Struct
	Type     = cdktf.Type
)

const (
	Any         = cdktf.Any
	Bool        = cdktf.Bool
	List        = cdktf.List
	Map         = cdktf.Map
	Number      = cdktf.Number
	Object      = cdktf.Object
	Set         = cdktf.Set
	String      = cdktf.String
	AsCore      = cdktf.AsCore
	AsReference = cdktf.AsReference
	AsStored    = cdktf.AsStored
	AsToken     = cdktf.AsToken
	CDKTF       = cdktf.CDKTF
	CDKTN       = cdktf.CDKTN
	Go          = cdktf.Go
	Python      = cdktf.Python
	TypeScript  = cdktf.TypeScript
	GoRuntime   = cdktf.GoRuntime
)

var Bind = cdktf.Bind
