"""One reader's journey, in order, in each browser. To add a step, add a function.

The file's name keeps it out of `make test`, which needs only Chromium.
"""

from PIL import Image
from selenium.webdriver import ActionChains
from selenium.webdriver.common.keys import Keys

from snippets.models.photos import photo

LESSON = "03-shared-layers/"


def test_reads_a_lesson_with_its_maths(reader):
    reader.open(LESSON)
    assert reader.find(".maths math").size["height"] > 10
    assert reader.script("return document.documentElement.scrollWidth <= innerWidth")
    assert not reader.all(".not-started:not([hidden])")


def test_opens_and_closes_a_meaning(reader):
    reader.open(LESSON)
    assert reader.find(".term").value_of_css_property("text-decoration-line") == "underline"
    reader.tap(".term")
    meaning = reader.find(".meaning")
    reader.tap("h1")
    reader.until(lambda: not meaning.is_displayed(), "the meaning stays open")


def test_misses_a_question_and_fills_a_gap(reader):
    reader.open(LESSON)
    reader.type("[data-question=branch-params] input", "450" + Keys.ENTER)
    reader.find("[data-question=branch-params][data-result=wrong] .verdict a")
    reader.open(f"en/{LESSON}")
    answers = "filters=32 image conv1 16 [8,8] image conv2 Dense merged activation image [output]"
    reader.type("[data-question=two-branch-code] input", Keys.ENTER.join([*answers.split(), ""]))
    reader.find("[data-question=two-branch-code][data-result=right]")


def test_searches_the_page_and_comes_back(reader):
    reader.open(LESSON)
    reader.find("[data-question] input")
    reader.scroll_to("#questions")
    before = reader.top_of("#questions")
    reader.search("415,045")
    reader.follow_result("415,045")
    heading = reader.until(lambda: reader.script("return location.hash"), "no heading is named")
    reader.until(lambda: 0 < reader.top_of(heading) < 150, "the heading is not at the top")
    reader.driver.back()
    reader.until(lambda: abs(reader.top_of("#questions") - before) < 40, "the place is lost")


def test_opens_an_explorer(reader):
    reader.open("en/10-iou-map/")
    reader.scroll_to("[data-explorer=iou]")
    reader.find("[data-explorer=iou] [role=status]", "IoU")


def test_runs_keras_edits_it_and_stops_a_loop(reader):
    reader.open(f"en/{LESSON}")
    listing = '[data-code="shared_layers/model"]'
    reader.tap(f"{listing} [data-action=run]")
    reader.find(f"{listing}[data-state=done] [data-output]", "415045", seconds=180)
    reader.tap(f"{listing} [data-action=edit]")
    reader.type(f"{listing} .cm-content", Keys.CONTROL + "a")
    reader.driver.switch_to.active_element.send_keys(Keys.BACKSPACE)
    reader.type(f"{listing} .cm-content", f"print('looping'){Keys.ENTER}while 1: pass")
    reader.tap(f"{listing} [data-action=run]")
    reader.find(f"{listing} [data-output]", "looping")
    reader.tap(f"{listing} [data-action=stop]")
    reader.find(f"{listing}[data-state=failed] [data-output]", "Stopped")


def test_runs_resnet_on_a_turned_photo_and_carries_it(reader, tmp_path):
    turned = Image.Exif()
    turned[0x0112] = 6
    Image.fromarray(photo("astronaut")).rotate(90).save(
        tmp_path / "me.jpg", exif=turned, quality=98
    )
    reader.open("en/07-grad-cam/")
    reader.scroll_to("[data-explorer=photo]")
    reader.find("[data-explorer=photo] .launcher button", "Pick")
    (file,) = reader.all("[data-explorer=photo] [type=file]")
    reader.script("arguments[0].hidden = false", file)  # a driver can't work the system's picker
    file.send_keys(str(tmp_path / "me.jpg"))
    reader.find("[data-explorer=photo] .result", "football helmet", seconds=120)
    reader.open("05-feature-maps/")
    reader.scroll_to("[data-explorer=photo]")
    reader.find("[data-explorer=photo][data-state=live] .summary", "81%", seconds=120)


def test_draws_a_digit_for_the_detector(reader):
    reader.open("en/13-yolo/")
    reader.scroll_to("[data-explorer=digits]")
    reader.tap("[data-explorer=digits] button", "Draw your own")
    reader.find("[data-explorer=digits] .brush", seconds=120)
    pen = ActionChains(reader.driver, 20).move_to_element(reader.scroll_to(".brush"))
    pen.click_and_hold().move_by_offset(70, 0).move_by_offset(-45, 110).release().perform()
    reader.find("[data-explorer=digits] .result", "the digits are 7.")


def test_reviews_the_miss(reader):
    reader.open("en/review/")
    reader.type("[data-question=branch-params] input", "456" + Keys.ENTER)
    reader.find("[data-result=right]")
    reader.tap("button", "Copy as text")
    assert "branch-params" in reader.find("textarea").get_property("value")


def test_hands_in_an_exam(reader):
    reader.open("en/exam/?seed=1")
    reader.tap("input[value=right]")
    reader.script("window.confirm = () => true")
    reader.tap("button", "Hand in")
    reader.find(".exam-report h2", "You scored 1 ")


def test_saves_the_guide_and_searches_without_a_network(reader):
    reader.open("en/")
    reader.tap("button", "Save the guide")
    reader.find(".offline", "Saved.", seconds=120)
    reader.server.is_down = True
    for folder, query in [("en/", "heatmap"), ("", "ฮีทแมพ")]:
        reader.open(folder + LESSON)
        reader.search(query)
        # Each letter has results of its own, so wait for those of the whole word.
        reader.find(f".md-search-result__item:first-child > a[href*='course/{folder}07-']")
    reader.server.is_down = False
