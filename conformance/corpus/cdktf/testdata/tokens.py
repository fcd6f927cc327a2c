"""Puts every kind of token where a list of blocks goes, across two stacks: tokens.py IMPORT_ROOT OUT"""

import importlib
import sys

import cdktf
import jsii

root, out = sys.argv[1:]
provider, requests, certificates = (
    importlib.import_module(f"{root}.{name}") for name in ("provider", "cert_request", "data_tls_certificate")
)


@jsii.implements(cdktf.IAnyProducer)
class Later:
    def produce(self, context):
        return [{"common_name": "lazy"}]


class Subclass(requests.CertRequest):
    def __init__(self, scope, id):
        super().__init__(scope, id, private_key_pem="key")
        self.add_override("x.y", 1)
        self.subject.internal_value = [requests.CertRequestSubject(country="NL")]


app = cdktf.App(outdir=out)
first, second = cdktf.TerraformStack(app, "first"), cdktf.TerraformStack(app, "second")
for stack in (first, second):
    provider.TlsProvider(stack, "tls")

source = requests.CertRequest(first, "source", private_key_pem="key", subject=[requests.CertRequestSubject(common_name="x")])
cdktf.TerraformOutput(first, "given", value=source.subject_input)

variable = cdktf.TerraformVariable(second, "variable")
entry = cdktf.TerraformIterator.from_map({"a": {"n": 1}})
item = cdktf.TerraformIterator.from_list(variable.list_value)
subjects = [
    source.subject,
    [source.subject.get(0)],
    cdktf.Token.as_any(cdktf.Fn.flatten([source.subject])),
    cdktf.Token.null_value(),
    cdktf.Lazy.any_value(Later()),
    variable.value,
    entry.dynamic({"common_name": entry.key, "n": entry.get_number("n"), "names": [entry.get_string("n")]}),
    item.dynamic({"common_name": source.subject.get(0).common_name}),
    item.dynamic({"whole": item.value, "inner": {"deep": [item.value]}, "map": item.get_string_map("m")}),
    item.for_expression_for_list("val"),
    item.keys(),
]
for index, subject in enumerate(subjects):
    requests.CertRequest(second, f"r{index}", private_key_pem=source.private_key_pem, dns_names=source.dns_names, subject=subject)

Subclass(second, "subclass").move_from_id("tls_cert_request.old")
found = certificates.DataTlsCertificate(second, "found", url="https://example.com")
each = found.certificates.all_with_map_key("issuer")
requests.CertRequest(second, "each", for_each=each, private_key_pem=each.get_string("issuer"))
cdktf.TerraformOutput(second, "whole", value=found)
app.synth()
