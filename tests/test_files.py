"""Reading the user's own table: public files, files as people save them, and files that must be refused."""

import io
import zipfile

import numpy as np
import pandas as pd
import pytest

import pbcore
from pbcore.data.files import layout, rows

_RNG = np.random.default_rng(0)
CLEAN = pd.DataFrame(
    {
        "Größe": _RNG.normal(0, 900, 40).round(2),
        "año": _RNG.integers(1, 9, 40),
        "extras": _RNG.choice(["None", "Café", "a, b"], 40),
        "label": _RNG.choice(["yes", "no"], 40),
    }
)


def csv(frame=CLEAN, encoding="utf-8", **options):
    return frame.to_csv(**{"index": False} | options).encode(encoding)


def xlsx(hidden=False, **options):
    with pd.ExcelWriter(file := io.BytesIO()) as writer:
        pd.DataFrame({"Read me": ["first"]}).to_excel(writer, sheet_name="Notes")
        if hidden:
            pd.DataFrame(np.eye(30)).to_excel(writer, sheet_name="Lookup")
            writer.sheets["Lookup"].sheet_state = "hidden"
        CLEAN.to_excel(writer, sheet_name="Data", **options)
    return file.getvalue()


def with_size(spell):
    return csv(CLEAN.assign(Größe=CLEAN["Größe"].map(spell)))


SAVED = {
    "clean": csv(),
    "semicolons and decimal commas": csv(sep=";", decimal=","),
    "quoted decimal commas": csv(decimal=","),
    "tabs": csv(sep="\t"),
    "windows": csv(encoding="cp1252", lineterminator="\r\n"),
    "utf-16": csv(encoding="utf-16", sep="\t"),
    "bom": csv(encoding="utf-8-sig"),
    "title": b"Survey, spring\nExported,2024-01-31\n\n" + csv(),
    "title without a gap": b"Survey,,,\n" + csv(),
    "excel's separator line": b"sep=;\n" + csv(sep=";"),
    "no header": csv(header=False),
    "empty rows": csv(lineterminator="\n\n,,,\n"),
    "trailing separators": csv(lineterminator=",,\n"),
    "index": csv(index=True),
    "r's row names": csv(index=True, index_label=False),
    "identifier": csv(CLEAN.set_index(_RNG.permutation(40) * 7), index=True, index_label="PatientId"),
    "dates": csv(CLEAN.set_index(pd.date_range("2024", periods=40).strftime("%d %b %Y")), index=True),
    "case and padding": csv(CLEAN.assign(label=[f" {y.upper()} " if i % 2 else y for i, y in enumerate(CLEAN.label)])),
    "thousands and currency": with_size("${:,.2f}".format),
    "units": with_size("{} cm".format),
    "accountants' minus": with_size(lambda x: f"({-x})" if x < 0 else x),
    "a minus before the currency": with_size(lambda x: f"{'-' * (x < 0)}${abs(x):,.2f}"),
    "currency in brackets": with_size(lambda x: f"(${-x:,.2f})" if x < 0 else f"${x:,.2f}"),
    "a wide left margin": xlsx(index=False, startcol=5),
    "a hidden sheet first": xlsx(hidden=True, index=False),
    "workbook": xlsx(index=False),
    "workbook with margins": xlsx(startrow=3, startcol=2),
}


@pytest.mark.parametrize("how", SAVED)
def test_a_file_as_people_save_it_reads_like_the_clean_one(how):
    table = pbcore.read_table(SAVED[how])
    expected = np.c_[CLEAN[["Größe", "año"]], pd.get_dummies(CLEAN["extras"].str.lower())].astype(float)
    np.testing.assert_allclose(table.data.x, np.c_[(expected - expected.mean(0)) / expected.std(0), np.ones(40)])
    assert list(table.data.y) == list(CLEAN["label"] == "yes")
    assert table.dropped.empty
    assert table.features == ["Größe", "año", "extras"] or how == "no header"


@pytest.mark.parametrize(
    ("file", "target", "used", "dropped", "features", "two_classes"),
    [
        ("sonar", None, 208, 0, 60, True),
        ("penguins_raw", "sex", 324, 20, 10, True),
        ("Advertising", "sales", 200, 0, 3, False),
        ("concrete_bom_noheader", None, 1030, 0, 8, False),
        ("beer", None, 365, 0, 5, False),
        ("algerian_fires", "Classes", 243, 3, 12, True),
    ],
)
def test_public_files(shared, file, target, used, dropped, features, two_classes):
    table = pbcore.read_table(shared / "inputs" / f"{file}.csv", target=target)
    assert (len(table.data.y), len(table.dropped), len(table.features)) == (used, dropped, features)
    assert (table.positive is not None) == two_classes
    left_out = set(table.columns.loc[table.columns["reason"] != "", "column"])
    if file == "penguins_raw":
        assert (table.dropped["reason"] == "has no Sex").sum() == 11
        assert left_out >= {"Sample Number", "Individual ID", "Date Egg", "Comments"}
    if file == "beer":
        assert left_out == {"Data"}
        assert table.encoding["centre"][0] == pytest.approx(21.2, abs=0.05)
    if file == "algerian_fires":
        assert list(table.dropped["line"]) == [126, 127, 171]


def test_faulty_rows_are_reported_by_line():
    head, *body = csv().decode().splitlines()
    lines = [head, "cm,years,-,-", "#DIV/0!,3,None,no", *body[:20], head, "1,2,None,no,5", *body[20:], "Total,9,x,no"]
    table = pbcore.read_table("\n".join(lines).encode())
    assert list(table.dropped["line"]) == [2, 3, 24, 25, 46]
    np.testing.assert_array_equal(table.data.x, pbcore.read_table(csv()).data.x)


def test_tables_of_words_alone_with_and_without_a_header():
    words = pd.DataFrame(_RNG.choice(list("xo"), (30, 4)), columns=["top", "left", "right", "wins"])
    assert [pbcore.read_table(csv(words, header=header)).header for header in (True, False)] == [1, 0]


def test_guesses_can_be_overruled():
    table = pbcore.read_table(csv(), target="EXTRAS", positive="none", roles={"año": "category", "größe": "ignore"})
    assert table.features == ["año", "label"]
    assert list(table.data.y) == list(CLEAN["extras"] == "None")
    assert table.data.x.shape[1] == CLEAN["año"].nunique() + 3
    assert list(pbcore.read_table(csv(), target="año", positive="3.0").data.y) == list(CLEAN["año"] == 3)
    assert len(pbcore.read_table(csv(header=False), header=1).data.y) == 39


def test_a_role_for_the_last_column_counts():
    assert pbcore.read_table(csv(CLEAN.assign(fold=np.arange(40) % 5)), roles={"fold": "ignore"}).target == "label"
    with pytest.raises(ValueError, match="classes, so positive must name one"):
        pbcore.read_table(csv(), target="año", roles={"año": "category"})


@pytest.mark.parametrize("levels", [["3+"] * 2 + ["0", "1"] * 19, ["Market 1", "Decile 2"] * 20], ids=["rare", "month"])
def test_levels_that_look_like_faults_or_dates_are_levels(levels):
    table = pbcore.read_table(csv(CLEAN.assign(extras=levels)))
    assert set(table.encoding.query("column == 'extras'")["level"]) == {level.lower() for level in levels}


def test_an_accountants_dash_is_zero():
    table = pbcore.read_table(csv(CLEAN.assign(Größe=[" $ -   ", " $ 4.00 "] * 20)))
    assert table.encoding["centre"][0] == 2


def test_incomplete_first_rows_are_reported_without_a_header():
    table = pbcore.read_table(b"Survey\n1,,,\n,2,,no\n" + csv(header=False))
    assert (table.header, list(table.dropped["line"])) == (0, [2, 3])


def test_an_ambiguous_comma_is_refused_until_it_is_explained():
    file = ("x;y\n" + "".join(f"{i % 7 + 1},250;{i % 2}\n" for i in range(14))).encode()
    with pytest.raises(ValueError, match=r"column x, the comma in 1,250 .* set decimal"):
        pbcore.read_table(file)
    assert [pbcore.read_table(file, decimal=mark).encoding["centre"][0] for mark in ",."] == [4.25, 4250]


def test_a_numeric_target_meets_the_regression_bounds_conditions():
    table = pbcore.read_table(csv(), target="Größe")
    np.testing.assert_allclose(table.data.y * table.target_span, CLEAN["Größe"] - CLEAN["Größe"].median())
    assert (abs(table.data.y).max(), np.linalg.norm(table.data.x, axis=1).max()) == pytest.approx((0.5, 1))


def zipped(size):
    with zipfile.ZipFile(file := io.BytesIO(), "w", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr("xl/worksheets/sheet1.xml", " " * size)
    return file.getvalue()


REFUSED = {
    "is empty": (b"\n \n", {}),
    "is a PDF": (b"%PDF-1.4\n1 0 obj", {}),
    "no readable xlsx": (xlsx()[:2000], {}),
    "one class only": (csv(CLEAN.assign(label="yes")), {}),
    "3 classes, so positive must name one": (csv(), {"target": "extras"}),
    "target must be one of the columns": (csv(), {"target": "size"}),
    "sheet must be one of Notes, Data": (xlsx(), {"sheet": "Other"}),
    "needs 10 complete rows": (csv(CLEAN[:5]), {}),
    "no column is left": (csv(CLEAN[["label"]], index=True), {}),
    "line 2 has a cell that does not end": (b'a,b\n"1,2\n' + b"3,4\n" * 99, {}),
    "it has 2,002 in all": (csv(pd.DataFrame(np.ones((2, 2002)))), {}),
    "of which zip makes 2,100": (
        csv(pd.DataFrame({"zip": np.arange(4200) // 2, "y": [0, 1] * 2100})),
        {"roles": {"zip": "category"}},
    ),
    "both the target and left out": (csv(), {"target": "label", "roles": {"label": "ignore"}}),
    "roles must map": (csv(), {"roles": ["label"]}),
    "header must be": (csv(), {"header": [1, 2]}),
    "sheet must be one of Notes, Data; got 0": (xlsx(), {"sheet": 0}),
    "cannot be read": ("no such file.csv", {}),
}


@pytest.mark.parametrize("cause", REFUSED)
def test_a_refusal_names_its_cause(cause):
    file, options = REFUSED[cause]
    with pytest.raises(ValueError, match=cause):
        pbcore.read_table(file, **options)


@pytest.mark.parametrize(
    ("module", "limit", "file", "cause"),
    [
        (rows, ("MAX_BYTES", 500), csv(), "the file has"),
        (rows, ("MAX_BYTES", 5000), zipped(10**6), "unpacked, the workbook has 1 MB"),
        (layout, ("MAX_ROWS", 39), csv(), "limit of 39 rows"),
        (layout, ("MAX_CELLS", 159), csv(), "159 cells"),
    ],
    ids=["bytes", "unpacked", "rows", "cells"],
)
def test_limits(monkeypatch, module, limit, file, cause):
    monkeypatch.setattr(module, *limit)
    with pytest.raises(ValueError, match=cause):
        pbcore.read_table(file)
