"""Runs the SDKs against the runtime's mocks. mypy checks this file too, as it would a user's program."""

import asyncio
import base64
import json
import subprocess
import sys
from collections.abc import Iterator
from concurrent.futures import Future, ThreadPoolExecutor
from typing import Any

import pulumi
import pulumi_awkward as awkward
import pulumi_corners as corners
import pulumi_random as random
import pulumi_widgets as widgets
import pytest
from google.protobuf import json_format  # type: ignore[import-untyped, unused-ignore]
from pulumi.runtime import mocks, rpc
from pulumi.runtime.proto import provider_pb2
from pulumi.runtime.stack import wait_for_rpcs
from pulumi.runtime.sync_await import _sync_await
from pulumi_cloud import compute


class Engine(mocks.Mocks):
    def __init__(self) -> None:
        self.resources: dict[str, mocks.MockResourceArgs] = {}
        self.calls: list[mocks.MockCallArgs] = []
        self.answer: dict[str, Any] = {}
        self.requests: dict[str, Any] = {}

    def new_resource(self, args: mocks.MockResourceArgs) -> tuple[str, dict[str, Any]]:
        self.resources[args.name] = args
        return args.resource_id or "made", {**args.inputs, **self.answer}

    def call(self, args: mocks.MockCallArgs) -> tuple[dict[str, Any], list[tuple[str, str]]]:
        self.calls.append(args)
        return self.answer, []

    def inputs(self, name: str) -> Any:
        _sync_await(wait_for_rpcs())
        return self.resources[name].inputs


class Monitor(mocks.MockMonitor):
    mocks: Engine

    def RegisterResource(self, request: Any) -> Any:
        self.mocks.requests[request.name] = request
        return super().RegisterResource(request)

    def RegisterPackage(self, request: Any) -> Any:
        self.mocks.requests[request.parameterization.name] = request
        return super().RegisterPackage(request)

    def Call(self, request: Any) -> Any:
        self.mocks.requests[request.tok] = request
        response = provider_pb2.CallResponse()
        getattr(response, "return").update(self.mocks.answer)
        return response


class InlineExecutor(ThreadPoolExecutor):
    def submit(self, call: Any, /, *args: Any, **kwargs: Any) -> Future[Any]:
        done: Future[Any] = Future()
        done.set_result(call(*args, **kwargs))
        return done


# One loop on one thread serves every test. On a worker thread, the mocks would rebuild a resource
# reference on a second loop, and the runtime could then wait for its outputs for ever.
loop = asyncio.new_event_loop()
loop.set_default_executor(InlineExecutor())
asyncio.set_event_loop(loop)


@pytest.fixture
def engine() -> Iterator[Engine]:
    engine = Engine()
    pulumi.runtime.set_mocks(engine, monitor=Monitor(engine))
    yield engine
    _sync_await(wait_for_rpcs())


def value(output: pulumi.Output[Any]) -> Any:
    return _sync_await(output.future())


def secret(content: Any) -> dict[str, Any]:
    return {rpc._special_sig_key: rpc._special_secret_sig, "value": content}


def test_a_bridged_resource_registers_its_package_token_and_secrets(engine: Engine) -> None:
    engine.answer = {"result": "hunter2"}
    password = random.Password("p", length=12, min_upper=2, keepers={"Keep_Case": "1"})
    assert engine.inputs("p") == {"length": 12, "minUpper": 2, "keepers": {"Keep_Case": "1"}}
    assert value(password.result) == "hunter2"
    assert engine.requests["p"].type == "random:index/password:Password"
    assert "result" in engine.requests["p"].additionalSecretOutputs
    package = engine.requests["random"]
    assert package.name == "terraform-provider"
    assert json.loads(package.parameterization.value)["remote"]["version"] == package.parameterization.version
    assert base64.b64encode(package.parameterization.value).decode() in open(random.__path__[0] + "/pulumi-plugin.json").read()


def test_a_module_moves_the_class_and_keeps_the_token(engine: Engine) -> None:
    compute.Network.get("n", "net-1")
    engine.inputs("n")
    assert (engine.resources["n"].typ, engine.resources["n"].resource_id) == ("cloud:index/computeNetwork:ComputeNetwork", "net-1")


def test_classes_and_dicts_arrive_under_wire_names(engine: Engine) -> None:
    by_class = awkward.Shadow("class", awkward.ShadowArgs(
        resource_name="r", opts="o", args="a", typing=awkward.ShadowTypingArgs(pulumi="p", element_type="e"),
    ), pulumi.ResourceOptions(protect=True))
    awkward.Shadow("dict", resource_name_="r", opts_="o", args="a", typing={"pulumi": "p", "element_type": "e"})
    expected = {"resourceName": "r", "opts": "o", "args": "a", "typing": {"pulumi": "p", "elementType": "e"}}
    assert engine.inputs("class") == engine.inputs("dict") == expected
    assert engine.requests["class"].protect
    typing = value(by_class.typing)
    assert isinstance(typing, awkward.outputs.ShadowTyping)
    assert (typing.pulumi, typing.element_type, typing["element_type"]) == ("p", "e", "e")


def test_a_missing_argument_is_named(engine: Engine) -> None:
    with pytest.raises(TypeError, match="'length'"):
        random.Password("p")


def test_a_sensitive_input_is_secret_in_a_lookup_too(engine: Engine) -> None:
    widgets.Widget("new", name="w", unlock_code="1234")
    widgets.Widget.get("old", "id", unlock_code="1234")
    assert engine.inputs("new")["unlockCode"] == engine.inputs("old")["unlockCode"] == secret("1234")
    assert [alias.spec.type for alias in engine.requests["new"].aliases] == ["widgets:index:Gadget"]
    assert list(engine.requests["new"].replaceOnChanges) == ["batch"]


def test_enums_unions_defaults_and_references(engine: Engine) -> None:
    widget = widgets.Widget("w", name="w", colour=widgets.Colour.SEA_GREEN, outline=widgets.CircleArgs())
    gear = widgets.parts.Gear("g", teeth=widgets.parts.Teeth.FINE, finish=widgets.parts.FinishArgs(coats=0), widget=widget)
    assert engine.inputs("w") == {"name": "w", "colour": "sea-green", "outline": {"kind": "circle", "radius": 1.5}}
    assert engine.inputs("g")["finish"] == {"coats": 0, "colour": "red"}
    assert value(gear.teeth) is widgets.parts.Teeth.FINE
    assert isinstance(value(widget.outline), widgets.outputs.Circle)
    assert isinstance(value(gear.widget), widgets.Widget)


def test_provider_settings_travel_as_json(engine: Engine, monkeypatch: pytest.MonkeyPatch) -> None:
    monkeypatch.setenv("WIDGETS_URL", "https://example.org")
    monkeypatch.setenv("WIDGETS_TOKEN", "t")
    widgets.Provider("w")
    awkward.Provider("a", features={}, endpoints=[{"url": pulumi.Output.from_input("u")}])
    assert engine.inputs("w") == {"endpoint": "https://example.org", "retries": "3", "token": secret("t")}
    assert engine.inputs("a") == {"features": "{}", "endpoints": '[{"url": "u"}]'}


def test_a_setting_gives_way_to_what_the_runtime_keeps_on_a_provider(engine: Engine) -> None:
    provider = corners.Provider("p", package_="a", pulumi_type_="b")
    assert engine.inputs("p") == {"package": "a", "pulumiType": "b"}
    assert (provider.package, value(provider.package_), value(provider.pulumi_type_)) == ("corners", "a", "b")


def test_config_reads_the_stack_then_the_environment(monkeypatch: pytest.MonkeyPatch) -> None:
    assert (corners.config.verbose, corners.config.vars) == (True, "some")
    monkeypatch.setenv("CORNERS_VERBOSE", "false")
    pulumi.runtime.set_config("widgets:retries", "0")
    # As in Pulumi's SDKs, a variable that is false does not override the default.
    assert (corners.config.verbose, widgets.config.retries) == (True, 0)


def test_an_empty_variable_gives_way_to_the_default(engine: Engine, monkeypatch: pytest.MonkeyPatch) -> None:
    monkeypatch.setenv("WIDGETS_ENDPOINT", "")
    widgets.Provider("w")
    assert engine.inputs("w")["endpoint"] == widgets.config.endpoint == "https://example.com"


def test_a_result_gains_no_defaults(engine: Engine) -> None:
    engine.answer = {"fooBar": "x"}
    assert value(corners.later_output()).label is None


def test_functions_in_every_form(engine: Engine) -> None:
    engine.answer = {"name": "w", "colour": "red", "finish": {"coats": 3}}

    async def awaited() -> widgets.GetWidgetResult:
        return await widgets.get_widget(name="w")

    later = widgets.get_widget_output(name=pulumi.Output.from_input("w"))
    for result in widgets.get_widget("w"), _sync_await(awaited()), value(later):
        assert result.finish is not None and (result.colour, result.finish.coats) == (widgets.Colour.RED, 3)
    assert [(call.token, call.args) for call in engine.calls] == [("widgets:index:getWidget", {"name": "w"})] * 3


def test_dicts_given_to_a_function_take_wire_names(engine: Engine) -> None:
    engine.answer = {"sum": 12}
    assert corners.add(None, 2, {"foo_bar": "camel", "foo_bar_": "snake", "items": {"map_key": "v"}}) == 12
    assert engine.calls[0].args == {"opts": 10, "class": 2, "mapping": {"fooBar": "camel", "foo_bar": "snake", "items": {"map_key": "v"}}}


def test_a_dict_in_a_union_is_the_member_that_has_its_keys(engine: Engine) -> None:
    corners.choose(["text", {"foo_bar": "a"}, {"by_hand": "b"}])
    assert engine.calls[0].args == {"choices": ["text", {"fooBar": "a"}, {"byHand": "b"}]}


def test_a_module_hides_no_variable_and_is_hidden_by_nothing() -> None:
    assert len({corners.config.vars_.Thing, corners.config.verbose_.Thing, corners._index.Thing}) == 3
    assert corners.config.vars == "some"


def test_components_and_methods(engine: Engine) -> None:
    line = widgets.assembly.v1.Line("l", stations=2)
    sequence = corners.Sequence("s", super="x", switch=corners.Switch.ON)
    assert engine.inputs("s") == {"super": "x", "kind": "sequence", "switch": True}
    assert engine.inputs("s")["switch"] is True
    assert engine.requests["l"].remote
    engine.answer = {"report": "fine", "size": 4, "res": 7}
    assert value(line.inspect(thorough=True)).report == "fine"
    assert set(engine.requests["widgets:assembly/v1:Line/inspect"].args) == {"__self__", "thorough"}
    assert (value(sequence.size()), sequence.count()) == (4, 7)


def test_one_resource_loads_alone() -> None:
    program = """
import sys, pulumi_cloud.compute.get_image, pulumi_cloud as cloud
cloud.compute.Endpoint, cloud.compute.EndpointHealthCheckArgs
assert callable(cloud.compute.get_image)
print(*sorted(name.removeprefix("pulumi_cloud.") for name in sys.modules if name.startswith("pulumi_cloud.")))
"""
    loaded = set(subprocess.run([sys.executable, "-B", "-c", program], check=True, capture_output=True, text=True).stdout.split())
    assert {"compute.endpoint", "compute._types.endpoint"} <= loaded
    assert not {"compute.instance", "compute._types.instance", "storage", "provider"} & loaded


def test_only_the_nested_secret_is_marked_and_an_empty_variable_is_unset(engine: Engine, monkeypatch: pytest.MonkeyPatch) -> None:
    monkeypatch.setenv("CORNERS_REGION", "")
    monkeypatch.setenv("CORNERS_DEFAULT_REGION", "north")
    login = corners.LoginArgs(user="u", password="p")
    corners.Account("account", logins=[login, {"user": "v"}])
    engine.inputs("account")
    sent = json_format.MessageToDict(engine.requests["account"].object)
    assert sent == {"logins": [{"user": "u", "password": secret("p")}, {"user": "v"}], "region": "north"}
    assert login.password == "p"


@pytest.mark.parametrize("login", [{"user": "u"}, {"user": "u", "password": "p"}])
def test_a_result_is_secret_when_it_contains_a_secret(engine: Engine, login: dict[str, str]) -> None:
    engine.answer = {"login": login}
    user = corners.get_login_output().apply(lambda result: result.login and result.login.user)
    assert (value(user), _sync_await(user.is_secret())) == ("u", "password" in login)


@pytest.mark.parametrize("login", [{"user": "u"}, {"user": "u", "values": ["v"]}])
def test_a_property_named_like_a_dict_method_works_with_the_runtime(engine: Engine, login: dict[str, Any]) -> None:
    engine.answer = {"login": login}
    output = corners.Account("account").login
    assert value(pulumi.Output.all(output)) == [login]
    assert json.loads(value(pulumi.Output.json_dumps(output))) == login
    assert value(output.values) == value(output).values == login.get("values")
