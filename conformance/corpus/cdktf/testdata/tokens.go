// Command tokens puts every kind of token where a list of blocks goes, across two stacks: tokens OUT
package main

import (
	"fmt"
	"os"

	"github.com/aws/constructs-go/constructs/v10"
	"github.com/aws/jsii-runtime-go"
	"github.com/hashicorp/terraform-cdk-go/cdktf"

	"example.com/peer/official/certrequest"
	"example.com/peer/official/datatlscertificate"
	"example.com/peer/official/provider"
)

var text = jsii.String

type later struct{ _ int }

func (*later) Produce(cdktf.IResolveContext) any { return []any{map[string]any{"common_name": "lazy"}} }

type subclass struct{ certrequest.CertRequest }

func (*subclass) FriendlyUniqueId() *string { return text("renamed") }

// aspect finds the requests among all constructs, and changes them.
type aspect struct{ _ int }

func (*aspect) Visit(node constructs.IConstruct) {
	if request, ok := node.(certrequest.CertRequest); ok && request.UrisInput() == nil {
		request.SetUris(&[]*string{request.Node().Id()})
	}
}

func output(stack cdktf.TerraformStack, name string, value any) {
	cdktf.NewTerraformOutput(stack, &name, &cdktf.TerraformOutputConfig{Value: value})
}

func main() {
	defer jsii.Close()
	app := cdktf.NewApp(&cdktf.AppConfig{Outdir: &os.Args[1]})
	first, second := cdktf.NewTerraformStack(app, text("first")), cdktf.NewTerraformStack(app, text("second"))
	for _, stack := range []cdktf.TerraformStack{first, second} {
		provider.NewTlsProvider(stack, text("tls"), nil)
		cdktf.NewLocalBackend(stack, &cdktf.LocalBackendConfig{Path: text("state")})
	}

	subject := &certrequest.CertRequestSubject{CommonName: text("x"), StreetAddress: jsii.Strings("street")}
	source := certrequest.NewCertRequest(first, text("source"), &certrequest.CertRequestConfig{
		PrivateKeyPem: text("key"), Subject: []*certrequest.CertRequestSubject{subject},
	})
	output(first, "given", source.SubjectInput())
	output(first, "struct", subject)

	variable := cdktf.NewTerraformVariable(second, text("variable"), &cdktf.TerraformVariableConfig{})
	entry := cdktf.TerraformIterator_FromMap(&map[string]any{"a": map[string]any{"n": 1}})
	item := cdktf.TerraformIterator_FromList(variable.ListValue())
	for index, subject := range []any{
		source.Subject(),
		cdktf.Token_AsAny(cdktf.Fn_Flatten([]any{source.Subject()})),
		cdktf.Token_NullValue(),
		cdktf.Lazy_AnyValue(&later{}, nil),
		variable.Value(),
		entry.Dynamic(&map[string]any{"common_name": entry.Key(), "n": entry.GetNumber(text("n")), "names": []any{entry.GetString(text("n"))}}),
		item.Dynamic(&map[string]any{"common_name": source.Subject().Get(jsii.Number(0)).CommonName(), "whole": item.Value()}),
		item.Dynamic(&map[string]any{"inner": map[string]any{"deep": []any{item.Value()}}, "map": item.GetStringMap(text("m"))}),
		item.Dynamic(&map[string]any{"struct": &certrequest.CertRequestSubject{Country: item.GetString(text("c"))}}),
		item.ForExpressionForList(text("val")),
		item.Keys(),
	} {
		certrequest.NewCertRequest(second, text(fmt.Sprint("r", index)), &certrequest.CertRequestConfig{
			PrivateKeyPem: source.PrivateKeyPem(), DnsNames: source.DnsNames(), Subject: subject,
		})
	}

	for _, stack := range []cdktf.TerraformStack{first, second} {
		own := &subclass{}
		certrequest.NewCertRequest_Override(own, stack, text("subclass"), &certrequest.CertRequestConfig{PrivateKeyPem: stack.Node().Id()})
		own.AddOverride(text("x.y"), 1)
		own.Subject().SetInternalValue(&[]*certrequest.CertRequestSubject{{Country: text("NL")}})
		own.MoveFromId(text("tls_cert_request.old"))
		output(stack, "own", own.Subject().Get(jsii.Number(0)).Country())
	}

	found := datatlscertificate.NewDataTlsCertificate(second, text("found"), &datatlscertificate.DataTlsCertificateConfig{
		Url: text("https://example.com"), VerifyChain: jsii.Bool(false),
	})
	each := found.Certificates().AllWithMapKey(text("issuer"))
	certrequest.NewCertRequest(second, text("each"), &certrequest.CertRequestConfig{
		ForEach: each, PrivateKeyPem: each.GetString(text("issuer")),
		Provisioners: &[]any{&cdktf.LocalExecProvisioner{Type: text("local-exec"), Command: text("true")}},
		Connection:   &cdktf.SSHProvisionerConnection{Type: text("ssh"), Host: text("example.com")},
	})
	counted := cdktf.TerraformCount_Of(variable.NumberValue())
	certrequest.NewCertRequest(second, text("counted"), &certrequest.CertRequestConfig{
		Count: counted, PrivateKeyPem: found.Certificates().Get(counted.Index()).Issuer(),
	})
	output(second, "whole", found)
	output(second, "flag", fmt.Sprintf("%T", found.VerifyChainInput()))
	cdktf.Aspects_Of(second).Add(&aspect{})
	app.Synth()
}
