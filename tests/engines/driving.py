"""Drive the page in Firefox or WebKit with a real pointer. Points are in the table's units."""

import json
import shutil
import time

from selenium import webdriver
from selenium.common import WebDriverException
from selenium.webdriver import ActionChains
from selenium.webdriver.common.actions.action_builder import ActionBuilder
from selenium.webdriver.common.by import By
from selenium.webdriver.support.wait import WebDriverWait
from support.browser import DROP_FILE, PHONE, SAVED_TABLE
from support.tracing import SHOWN, WATCH

PATIENCE_S = 45
RUN_IN_PAGE = "document.head.appendChild(document.createElement('script')).text = arguments[0]"


def firefox():
    options = webdriver.FirefoxOptions()
    options.add_argument("-headless")
    options.enable_bidi = True
    driver = webdriver.Firefox(options, webdriver.FirefoxService(program("geckodriver")))
    # Its window cannot be made as narrow as a phone.
    driver.browsing_context.set_viewport(driver.current_window_handle, PHONE["viewport"])
    return driver


def webkit():
    service = webdriver.WebKitGTKService(program("WebKitWebDriver"))
    driver = webdriver.WebKitGTK(webdriver.WebKitGTKOptions(), service)
    driver.set_window_size(**PHONE["viewport"])
    return driver


def program(name):
    assert shutil.which(name), f"{name} is not on PATH"
    return shutil.which(name)


class Page:
    def __init__(self, driver):
        self.driver = driver

    def value(self, expression):
        return self.driver.execute_script(f"return {expression}")

    def text(self, id):
        return self.value(f"document.getElementById('{id}').textContent")

    def until(self, holds):
        wait = WebDriverWait(self.driver, PATIENCE_S, 0.1, [WebDriverException])
        try:
            return wait.until(lambda _: holds())
        except WebDriverException as error:
            raise AssertionError(f"Waited in vain. The panel says: {self.text('panel')}") from error

    def shows(self, words):
        self.until(lambda: words in self.text("panel") + self.text("messages"))

    def rules(self, *words):
        """Wait for one of these verdicts, about the table as it now stands."""
        settled = "document.querySelector('#verdict[aria-busy=false] h2')?.textContent"
        self.until(lambda: (self.value(settled) or "").startswith(words))

    def press(self, *names):
        for name in names:
            time.sleep(0.4)  # The page ignores the second half of a double tap.
            self.until(lambda name=name: self._press(name))

    def _press(self, name):
        path = (
            f"//button[normalize-space()='{name}' or @aria-label='{name}' or .//*[text()='{name}']]"
        )
        for button in self.driver.find_elements(By.XPATH, path):
            if button.is_displayed() and button.is_enabled():
                self.driver.execute_script(
                    "arguments[0].scrollIntoView({block: 'nearest'})", button
                )
                ActionChains(self.driver, duration=0).click(button).perform()
                return True
        return False

    def drop_photo(self, content):
        self.driver.execute_script(RUN_IN_PAGE, f"({WATCH})()")
        dropping = DROP_FILE.replace("name))", "name, { type: 'image/jpeg' }))")
        self.driver.execute_script(f"({dropping})(arguments[0])", ["a.jpg", list(content)])

    def on_photo(self, pixel):
        """Where a pixel of the photo is on the screen."""
        self.until(lambda: self.driver.find_element(By.CSS_SELECTOR, ".photo canvas"))
        self.driver.execute_script(
            RUN_IN_PAGE, f"window.shown = ({SHOWN})(document.querySelector('.photo canvas'))"
        )
        x, y, _, _, left, top, scale = self.value("window.shown")
        return x + left + scale * pixel[0], y + top + scale * pixel[1]

    def reload(self):
        """Firefox's driver would force it, which goes round the service worker."""
        self.driver.execute_script("window.isOld = true; location.reload()")
        self.until(lambda: not self.value("window.isOld"))

    def open_table(self, table):
        self.value(f"({DROP_FILE})({['table.json', list(json.dumps(table).encode())]})")
        self.shows("Opened table.json.")
        self.press("Show the whole table")

    def table(self):
        # Firefox runs a driver's scripts apart from the page, with modules of their own.
        self.driver.execute_script(RUN_IN_PAGE, f"window.table = {SAVED_TABLE}")
        return self.value("window.table")

    def drag(self, start, end):
        width, height = self.table()["size"]
        e, f, across, down = self.driver.execute_script(
            """const mat = document.querySelector("[aria-label='The table']");
            const box = mat.getBBox(), to = mat.getScreenCTM();
            return [to.e, to.f, to.a * box.width, to.d * box.height];"""
        )
        self.slide(*((e + across * x / width, f + down * y / height) for x, y in (start, end)))

    def slide(self, start, end):
        first, last = ([round(part) for part in pixel] for pixel in (start, end))
        actions = ActionBuilder(self.driver)
        pointer = actions.pointer_action
        pointer.move_to_location(*first).pointer_down().move_to_location(*last).pointer_up()
        actions.perform()
