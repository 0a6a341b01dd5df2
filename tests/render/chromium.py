"""Headless Chromium, for the tests and for the manual's screenshots."""

import os
import shutil


def is_installed():
    return bool(shutil.which("chromium") and shutil.which("chromedriver"))


def start():
    from selenium import webdriver

    options = webdriver.ChromeOptions()
    options.binary_location = shutil.which("chromium")
    for flag in (
        "headless",
        "disable-gpu",
        "disable-quic",
        "no-first-run",
        "disable-background-networking",
        "disable-component-update",
        "disable-sync",
        "window-size=1000,800",
    ):
        options.add_argument(f"--{flag}")
    if hasattr(os, "geteuid") and os.geteuid() == 0:
        options.add_argument("--no-sandbox")  # Chromium does not start as root otherwise
    return webdriver.Chrome(options, webdriver.ChromeService(shutil.which("chromedriver")))
