import shutil
from threading import Thread

import pytest
from playwright.sync_api import expect, sync_playwright
from werkzeug.serving import make_server

from mixlab.figures.text import number
from mixlab.web.app import HOST, create_app
from tests.support.predictors import MARKUP, awkward, save, shipped

pytestmark = pytest.mark.xdist_group("page")
expect.set_options(timeout=60_000)


@pytest.fixture(scope="module")
def app(tmp_path_factory):
    project = tmp_path_factory.mktemp("served")
    for predictor in (shipped("rascc"), shipped("carbonation_synthetic"), awkward()):
        save(predictor, project)
    return create_app(project)


@pytest.fixture(scope="module")
def browser():
    if not (chromium := shutil.which("chromium")):
        pytest.skip("chromium is not on PATH")
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=chromium)


@pytest.fixture
def page(app, browser):
    """Fails its test on any error in the script, and on any request to another address."""
    server = make_server(HOST, 0, app, threaded=True)
    Thread(target=server.serve_forever, args=[0.01], daemon=True).start()
    address, faults = f"http://{HOST}:{server.server_port}", []
    page = browser.new_page(base_url=address)
    page.on("pageerror", lambda error: faults.append(error))
    page.on("request", lambda asked: asked.url.startswith(address) or faults.append(asked.url))
    yield page
    page.close()
    server.shutdown()
    assert not faults


def predicted(values, row):
    predictor = shipped("rascc")
    return number(predictor.answer(predictor.mix(values, row))["predicted"].item())


def test_an_edit_shows_the_predictors_number_and_a_bad_one_its_reason(page):
    page.goto("/datasets/rascc/?row=1")
    expect(page.locator("#predicted")).to_have_text(predicted({}, 1))
    for text, reason in {"-100": "is negative", MARKUP: f"'{MARKUP}' is not a number"}.items():
        page.get_by_label("Cement (kg/m3) 101").fill(text)
        expect(page.get_by_role("alert")).to_contain_text(reason)
        expect(page.locator("#predicted, .reasons")).to_have_count(0)
    page.get_by_label("Cement (kg/m3) 101").fill("600")
    expect(page.locator("#predicted")).to_have_text(predicted({"cement": 600}, 1))
    expect(page.locator(".status")).to_contain_text("outside the tested 101 to 520")
    expect(page.locator(".reasons tr")).to_have_count(9)


def test_a_design_appears_and_goes_when_the_mix_changes(page):
    page.goto("/datasets/rascc/?row=1")
    page.get_by_role("button", name="Design").click()
    expect(page.get_by_role("alert")).to_contain_text("The target must be a number")
    page.get_by_label("Target strength").fill("20")
    page.get_by_role("button", name="Design").click()
    expect(page.locator("#decision")).to_contain_text("Mixes for 20 MPa at 28 d")
    page.get_by_label("Age (d) 2 to").fill("7")
    expect(page.locator("#decision")).to_be_empty()


def test_service_life_on_a_phone(page):
    page.set_viewport_size({"width": 360, "height": 740})
    page.goto("/datasets/carbonation_synthetic/")
    expect(page.locator(".banner")).to_contain_text("Synthetic data")
    page.get_by_label("Cover (mm)").fill("27,5")
    page.get_by_role("button", name="Work out").click()
    expect(page.locator("#decision")).to_contain_text("under 27.5 mm of cover")
    assert page.evaluate("document.documentElement.scrollWidth") <= 360


def test_names_and_labels_stay_text(page):
    page.goto("/datasets/awkward/?row=2")
    expect(page.locator(".reasons")).to_contain_text(MARKUP)
    expect(page.get_by_label("=kind")).to_have_value(MARKUP)
    expect(page.locator("img")).to_have_count(0)


def test_requests_that_are_not_the_pages_own_are_refused(app):
    client = app.test_client()
    assert client.get("/", follow_redirects=True).status_code == 200
    assert client.get("/datasets/rascc/", headers={"Host": "other.test"}).status_code == 400
    assert client.post("/datasets/rascc/prediction", data={"row": 0}).status_code == 415
    assert client.post("/datasets/rascc/prediction", json=[]).status_code == 400
    assert client.get("/datasets/absent/").status_code == 404
    assert "no tested row 999" in client.get("/datasets/rascc/?row=999").text
