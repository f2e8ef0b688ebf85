"""The system's own Firefox, which Playwright drives over WebDriver BiDi.

It ignores `color_scheme` and `emulate_media`, so its pages are light unless they choose otherwise.
"""

import os
import shutil
from contextlib import contextmanager

from tests.browsers.driver import driver
from tests.browsers.hosts import PLAIN_HOST
from tests.needs import require

# Left alone, Firefox calls on its makers' servers.
_NO_BACKGROUND_NETWORKING = {
    "app.normandy.enabled": False,
    "app.update.auto": False,
    "app.update.disabledForTesting": True,
    "browser.newtabpage.enabled": False,
    "browser.region.network.url": "",
    "browser.region.update.enabled": False,
    "browser.safebrowsing.downloads.enabled": False,
    "browser.safebrowsing.malware.enabled": False,
    "browser.safebrowsing.phishing.enabled": False,
    "browser.safebrowsing.update.enabled": False,
    "browser.search.update": False,
    "browser.topsites.contile.enabled": False,
    "datareporting.healthreport.uploadEnabled": False,
    "datareporting.policy.dataSubmissionEnabled": False,
    "datareporting.usage.uploadEnabled": False,
    "dom.push.connection.enabled": False,
    "extensions.getAddons.cache.enabled": False,
    "extensions.systemAddon.update.enabled": False,
    "extensions.update.enabled": False,
    "media.gmp-manager.updateEnabled": False,
    "network.captive-portal-service.enabled": False,
    "network.connectivity-service.enabled": False,
    "network.dns.disablePrefetch": True,
    "network.proxy.type": 0,
    "network.trr.mode": 5,
    "services.settings.server": "data:,#remote-settings-dummy/v1",
    "toolkit.telemetry.enabled": False,
    "toolkit.telemetry.server": "",
}
# Without this, a released Firefox ignores the preference for its remote settings.
_ENVIRONMENT = {"MOZ_REMOTE_SETTINGS_DEVTOOLS": "1"}


@contextmanager
def firefox():
    program = shutil.which("firefox-esr") or shutil.which("firefox")
    require(program, "firefox-esr or firefox on PATH")
    with (
        driver() as playwright,
        playwright.firefox.launch(
            channel="moz-firefox",
            executable_path=program,
            firefox_user_prefs=_NO_BACKGROUND_NETWORKING | {"network.dns.localDomains": PLAIN_HOST},
            env=os.environ | _ENVIRONMENT,
        ) as browser,
    ):
        yield browser
