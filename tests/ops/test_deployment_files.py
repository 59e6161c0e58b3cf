"""What can be checked of the Docker files with no engine: that they keep up with the code."""

import json
import re
import tomllib

import yaml

from deskhand.ops.embedded import temporal_server
from deskhand.ops.embedded.shutdown import time_to_stop
from deskhand.settings import Settings
from tests.support import ROOT
from tests.support.settings import variables


def text_of(name):
    return (ROOT / name).read_text(encoding="utf-8")


SERVICES = yaml.safe_load(text_of("docker-compose.yml"))["services"]


def test_images_are_pinned_ports_are_on_loopback_and_servers_are_checked():
    images = re.findall(r"^FROM (\S+)", text_of("Dockerfile"), re.MULTILINE)
    for name, service in SERVICES.items():
        images += [service["image"]] if "image" in service else []
        assert all(port.startswith("127.0.0.1:") for port in service.get("ports", [])), name
        assert "healthcheck" in service or service["restart"].startswith("on-failure"), name
    assert [image for image in images if not re.search(r":\d+\.\d+\.\d+", image)] == []
    assert not {"ports", "container_name"} & SERVICES["worker"].keys()  # either would stop --scale


def test_no_image_is_older_than_its_known_fixes():
    def version(name):
        return tuple(map(int, re.search(r":(\d+)\.(\d+)\.(\d+)", SERVICES[name]["image"]).groups()))

    assert version("postgres") >= (0, 8, 3)  # before it, pgvector could corrupt an index
    assert version("temporal") >= (1, 31, 3)  # security patches
    assert version("temporal") == version("temporal-schema")


def test_the_image_has_the_pg_dump_of_the_servers_version():
    major = SERVICES["postgres"]["image"].rpartition("-pg")[2]
    named = re.findall(r"(?:postgresql-|find_postgres\(Settings\(\), )(\d+)", text_of("Dockerfile"))
    assert set(named) == {major}


def test_no_password_has_a_default():
    passwords = {
        (name, variable): value
        for name, service in SERVICES.items()
        for variable, value in service["environment"].items()
        if re.search("PASSWORD|PWD", variable)
    }
    assert {name for name, _ in passwords} >= {"api", "worker", "postgres", "temporal"}
    assert all(value.startswith("${POSTGRES_PASSWORD:?") for value in passwords.values())


def test_the_variables_are_settings_and_a_worker_has_time_to_stop():
    worker = SERVICES["worker"]
    ours = {name for name in worker["environment"] if name.startswith("DESKHAND_")}
    assert ours <= variables()
    settings = Settings(shutdown_grace=worker["environment"]["DESKHAND_SHUTDOWN_GRACE"])
    assert int(worker["stop_grace_period"].removesuffix("s")) > time_to_stop(settings)


def test_the_build_is_given_all_that_the_package_is_made_of():
    project = tomllib.loads(text_of("pyproject.toml"))
    needed = project["tool"]["hatch"]["build"]["targets"]["wheel"]["only-include"]
    given = re.findall(r"^!(.+)", text_of(".dockerignore"), re.MULTILINE)
    assert {*needed, project["project"]["readme"]} <= set(given)


def test_temporal_is_tuned_as_the_embedded_one_is():
    tuning = yaml.safe_load(text_of("docker/temporal-tuning.yaml"))
    flags = [f"{name}={json.dumps(entry['value'])}" for name, [entry] in tuning.items()]
    assert flags == temporal_server._TUNING["--dynamic-config-value"]
