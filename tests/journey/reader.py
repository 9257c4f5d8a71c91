"""What a person does with a browser. Each action waits until it can be done."""

from selenium.common.exceptions import WebDriverException
from selenium.webdriver.common.by import By
from selenium.webdriver.support.ui import WebDriverWait


class Reader:
    def __init__(self, driver, server):
        self.driver, self.server = driver, server

    def until(self, condition, what="", seconds=30):
        waiting = WebDriverWait(self.driver, seconds, 0.1, [WebDriverException])
        return waiting.until(lambda _: condition(), what)

    def open(self, address):
        self.driver.get(self.server.url + address)
        self.find("html[data-started]")

    def script(self, body, *arguments):
        return self.driver.execute_script(body, *arguments)

    def all(self, selector):
        return self.driver.find_elements(By.CSS_SELECTOR, selector)

    def find(self, selector, text="", seconds=30):
        """The first element in sight that holds the text."""

        def found():
            return next((x for x in self.all(selector) if x.is_displayed() and text in x.text), 0)

        return self.until(found, f"no {selector} shows '{text}'", seconds)

    def scroll_to(self, selector, text=""):
        element = self.find(selector, text)
        self.script("arguments[0].scrollIntoView({block: 'center'})", element)
        return element

    def tap(self, selector, text=""):
        self.until(lambda: self.scroll_to(selector, text).click() or True, f"tap {selector}")

    def type(self, selector, keys):
        self.scroll_to(selector).send_keys(keys)

    def top_of(self, selector):
        return self.script("return arguments[0].getBoundingClientRect().top", self.find(selector))

    def search(self, query):
        self.find("header .md-header__button[for=__search]").click()  # `tap` would scroll the page
        self.find(".md-search__input").send_keys(query)

    def follow_result(self, text):
        """Each letter has results of its own, so one may be replaced before it is clicked."""
        link = ".md-search-result__link"
        self.until(lambda: self.find(link, text).click() or True, f"follow '{text}'")
