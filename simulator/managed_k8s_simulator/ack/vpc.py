"""The one call to the VPC service. Networks are not simulated: every vSwitch exists, and all are in one VPC."""

from __future__ import annotations

from ..cloud import Cloud, Item
from ..messages import Call
from .common import VPC_ID, require
from .routes import Route

VERSION = "2016-04-28"
ROUTE = Route("POST", "/", {"RegionId": "str", "VSwitchId": "str"}, {})


def describe_vswitch(cloud: Cloud, call: Call) -> Item:
    require(call.query, "VSwitchId")
    vswitch_id = call.query["VSwitchId"]
    if not vswitch_id.startswith("vsw-") or vswitch_id in cloud.switches["missing_vswitches"]:
        # The API answers with blanks, not with an error.
        return {"RequestId": call.request_id, "VSwitchId": "", "VpcId": "", "Status": ""}
    return {"RequestId": call.request_id, "VSwitchId": vswitch_id, "VpcId": VPC_ID, "Status": "Available"}
