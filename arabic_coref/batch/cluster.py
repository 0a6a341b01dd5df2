"""Joining a Ray cluster, or starting one that keeps to this machine."""

import os
from unittest.mock import patch

import ray
from ray._private import node, ray_constants


def connect() -> None:
    if ray.is_initialized():
        return
    if os.environ.get("RAY_ADDRESS"):
        ray.init(log_to_driver=False)
        return
    # Left to itself, Ray listens on the machine's network address, and starts a process that asks
    # the clouds' metadata services where it is, even with the dashboard and usage reports off. Ray
    # Data needs neither, and `ray.init` has no argument for either.
    with (
        patch.dict(os.environ, {ray_constants.ENABLE_RAY_CLUSTERS_ENV_VAR: "0"}),
        patch.object(ray_constants, "ENABLE_RAY_CLUSTER", False),
        patch.object(node.Node, "start_api_server"),
    ):
        ray.init("local", include_dashboard=False, log_to_driver=False)
