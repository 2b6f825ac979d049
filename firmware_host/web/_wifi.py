"""Choosing an installed Pi's Wi-Fi. How it goes is in the GM's view, as `setup.wifi`."""

from flask import Blueprint, Response, jsonify

from firmware_host.web._auth import Auth
from firmware_host.web._gm import gm_blueprint
from firmware_host.web._http import json_as, json_body, refused_as
from firmware_host.web._language import request_language
from firmware_host.wifi import JoinRequest, Wifi, countries


def wifi_routes(wifi: Wifi, auth: Auth | None) -> Blueprint:
    routes = gm_blueprint("wifi", auth)

    @routes.get("/wifi/countries")
    def list_countries() -> Response:
        return jsonify(countries(request_language()))

    @routes.post("/wifi/scan")
    def scan() -> Response:
        json_body()
        wifi.scan()
        return jsonify(ok=True)

    @routes.post("/wifi/join")
    def join() -> Response:
        with refused_as(400):
            wanted = json_as(JoinRequest, name="Home", password="our password", country="GB")
        wifi.join(wanted)
        return jsonify(ok=True)

    @routes.post("/wifi/hotspot")
    def use_hotspot() -> Response:
        json_body()
        wifi.use_hotspot()
        return jsonify(ok=True)

    return routes
