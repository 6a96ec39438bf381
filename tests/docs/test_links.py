from documentation import PAGES, ROOT, anchors, every_page, links, name_of


def destination(page, link):
    path, _, anchor = link.partition("#")
    return (page.parent / path).resolve() if path else page, anchor


@every_page
def test_links_lead_to_a_file_and_a_heading(page):
    def is_sound(link):
        path, anchor = destination(page, link)
        return path.exists() and (not anchor or anchor in anchors(path))

    assert [link for link in links(page) if not is_sound(link)] == []


def test_every_page_can_be_reached_from_the_readme():
    reached = [ROOT / "README.md"]
    for page in reached:
        reached += {destination(page, link)[0] for link in links(page)} & {*PAGES} - {*reached}
    assert [name_of(page) for page in PAGES if page not in reached] == []
