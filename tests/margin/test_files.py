import gzip

import pytest

from sipspaces import InputError
from sipspaces.margin import read_data

CLEAN = "a,b,class\n0.1,-2,no\n3,4.5,yes\n"


@pytest.fixture
def read(tmp_path):
    def written(text, **options):
        path = tmp_path / "points.csv"
        path.write_bytes(text if isinstance(text, bytes) else text.encode())
        return read_data(path, **options)

    return written


@pytest.mark.parametrize(
    "text",
    [
        CLEAN,
        CLEAN.replace(",", "\t"),
        CLEAN.replace(",", "  "),
        CLEAN.replace(",", " , "),
        CLEAN.replace(",", "\u00a0"),
        CLEAN.replace(",", "\u00a0;\u202f"),
        CLEAN.replace(",", ";").replace(".", ","),
        "\ufeff" + CLEAN.replace("\n", "\r\n"),
        CLEAN.replace("\n", ",\n,,\n\n"),
        CLEAN.replace("-", "−"),
        "My points\n\n" + CLEAN,
        "Points, as measured, by me, in May\n" + CLEAN,
        '"a" "b" "class"\n"1" 0.1 -2 "no"\n"2" 3 4.5 "yes"\n',
        "# a remark\n" + CLEAN,
        "0.1,-2,no\n3,4.5,yes",
        '"","a","b","class"\n"1",0.1,-2,"no"\n"2",3,4.5,"yes"\n',
        "```csv\n" + CLEAN + "```\n",
        "| a | b | class |\n|---|--:|---|\n| 0.1 | -2 | no |\n| 3 | 4.5 | yes |\n",
        "sep=,\nExported,2024\n" + CLEAN,
        CLEAN + "#7,8,no\n# 7,8,no\n#a remark\n",
        "# label a b\nno 0.1 -2\nyes 3 4.5\n",
        "    a    b  side\n5  0.1  -2  no\n2  3  4.5  yes\n",
        "# ,a,b,side\n5,0.1,-2,no\n2,3,4.5,yes\n",
        "Target,a,b\nno,0.1,-2\nyes,3,4.5\n",
        "2019,2020,class\n0.1,-2,no\n3,4.5,yes\n",
        "0,1,2\n0.1,-2,no\n3,4.5,yes\n",
        ",0,1,2\n0,0.1,-2,no\n1,3,4.5,yes\n",
        '"a","b","class"\n"7",0.1,-2,"no"\n"4",3,4.5,"yes"\n',
        *(
            f"{name},a,b,class\n4,0.1,-2,no\n9,3,4.5,yes\n"
            for name in ("id", "Unnamed: 0", "index", "level_0", "#", "sample_ID", "PassengerId")
        ),
        "no 1:0.1 2:-2\nyes 2:4.5 1:3 # a remark\n",
    ],
)
def test_ways_to_save_one_table(read, text):
    assert read(text)[:2] == ([["0.1", "-2"], ["3", "4.5"]], ["no", "yes"])


@pytest.mark.parametrize("label", ["kind", "KIND", "1", 1])
def test_the_column_of_labels(read, label):
    assert read("kind,x\nu,1\nv,2\n", label=label) == ([["1"], ["2"]], ["u", "v"], ["x"])


def test_a_label_may_come_before_a_last_column_of_two_values(read):
    table = read("label,x1,x2\n0,1,0\n0,2,1\n1,5,0\n1,6,1\n")
    assert table[1:] == (["0", "0", "1", "1"], ["x1", "x2"])
    assert read("V1,V2,V3\n0,1,a\n1,2,b\n").y == ["a", "b"]


@pytest.mark.parametrize("columns", ["b,a", "B, 2", [3, "a"], (3, 2)])
def test_columns_are_chosen_and_the_rest_may_hold_anything(read, columns):
    table = read("name,a,b,class\nAda,1,2,no\n,3,4,yes\n", columns=columns)
    assert table == ([["2", "1"], ["4", "3"]], ["no", "yes"], ["b", "a"])


def test_columns_without_a_plain_header(read):
    assert read("Ada,1,2,no\nBo,3,4,yes\n", columns=3).X == [["2"], ["4"]]
    assert read("x,2020,class\n1,2,no\n3,4,yes\n", columns="2020,x").X == [["2", "1"], ["4", "3"]]
    assert read("+1 3:5\n-1 1:7\n", columns="3,1").X == [["5", 0], [0, "7"]]


@pytest.mark.parametrize(
    ("columns", "message"),
    [
        ("a,class", "holds the labels"),
        ("a,1", "chosen twice"),
        ("0", "no column '0'"),
        ("4", "the columns are a, b, class"),
        ("a,", "no column ''"),
        ([], "at least one"),
    ],
)
def test_columns_that_cannot_be_chosen(read, columns, message):
    with pytest.raises(InputError, match=message):
        read(CLEAN, columns=columns)


def test_names_that_only_look_like_identifiers_or_labels(read):
    table = read("acid,index,class_id\n1,1.33,0\n2,1.5,1\n")
    assert table == ([["1", "1.33"], ["2", "1.5"]], ["0", "1"], ["acid", "index"])
    assert read("id,class,y\n1,3,a\n2,1,b\n", columns="id,class").y == ["a", "b"]
    assert read("0,0,target\n1,1,other\n2,1,target\n").y == ["target", "other", "target"]


def test_a_name_may_begin_with_a_hash(read):
    table = read("name,x,c\n#1,0,a\n# C,1,a\nA,-5,a\nB,2,b\n", columns="x")
    assert table.X == [["0"], ["-5"], ["2"]]


COUNTED = "".join(f"{k},0,{k % 2}\n" for k in (2, 1, 3, 5, 4))


@pytest.mark.parametrize(
    ("text", "message", "readings"),
    [
        (
            "0,1\n0,0\n2,1\n3,1\n",
            "--header or --no-header",
            [({"header": True}, "0 2 3"), ({"header": False}, "0 0 2 3")],
        ),
        ("2019,2020,y\n1,0,a\n2,0,b\n", "--header or --no-header", [({"header": True}, "1 2")]),
        *(
            (
                "x;c\n900;a\n1.200;b\n2.500;b\n".replace(";", separator),
                "1.200 has two readings, 1.2 and 1200.*--decimal",
                [
                    ({"decimal": "comma"}, "900 1200 2500"),
                    ({"decimal": "point"}, "900 1.200 2.500"),
                ],
            )
            for separator in ";\t "
        ),
        ("0,5;a\n1.200;b\n", "different marks", [({"decimal": "comma"}, "0.5 1200")]),
        ("1.200,5;a\n3;b\n", "thousands", [({"decimal": "comma"}, "1200.5 3")]),
        ("label,x,class\n0,5,1\n1,6,0\n", "--label", [({"label": "class"}, "0 1")]),
        ("Labels,x\n0,1\n1,0\n", "--label", [({"label": 1}, "1 0")]),
        *(
            (f"{names}\n0,1,0\n0,2,1\n1,5,0\n1,6,1\n", "--label", [({"label": 1}, "1 2 5 6")])
            for names in ("y,x1,x2", "sick,gene_1,gene_2", "y,t,x")
        ),
        ("My points\n1 2 a\n5 6 b\n", "--no-header", [({"header": False}, "1 5")]),
        ("no,x,c\n" + COUNTED, "row numbers.*--columns", [({"columns": "no,x"}, "2 1 3 5 4")]),
        (",x,c\n0,5,a\n#1,6,a\n2,7,b\n", "a comment, and a row", []),
    ],
)
def test_two_readings_are_refused_and_an_option_chooses(read, text, message, readings):
    with pytest.raises(InputError, match=message):
        read(text)
    for options, column in readings:
        assert [row[0] for row in read(text, **options).X] == column.split()


@pytest.mark.parametrize("text", ["1.200,a\n900,b\n", "1.200;a\n0.5;b\n", "1,200;a\n0,5;b\n"])
def test_the_file_may_show_its_decimal_mark(read, text):
    assert read(text).X[0] == ["1.200"]


def test_a_typeset_minus_in_a_label(read):
    assert read("0,−1\n1,1\n").y == ["-1", "1"]


def test_libsvm_indices_count_from_1_unless_0_occurs(read):
    assert read("+1 2:1e-400\n-1\n").X == [[0, "1e-400"], [0, 0]]
    assert read("+1 2:5\n-1 0:7\n").X == [[0, 0, "5"], ["7", 0, 0]]


@pytest.mark.parametrize(
    ("text", "message"),
    [
        (CLEAN.replace("4.5", ""), r"line 3, column 2 \(b\): the cell is empty"),
        (CLEAN.replace("4.5", "NaN"), r"line 3, column 2 \(b\): 'NaN' is not a number"),
        (CLEAN.replace("4.5", "4_5"), "is not a number"),
        (CLEAN.replace("yes", ""), "the label is missing"),
        (CLEAN + "#DIV/0!,1,no\n", "line 4, .*#DIV/0!"),
        ("a,b,class\n1,0,\n2,1,\n", "the label is missing"),
        ("kind,x\nu,1\nv,2\n", "--label"),
        ("1,oops,no\n3,4,yes\n", "line 1, column 2"),
        ("NA,n/a,no\n3,4,yes\n5,6,no\n", "line 1, column 1"),
        ("1e99999,no\n3,yes\n5,no\n", "line 1, column 1"),
        (CLEAN.replace("4.5", '"1,200.5"'), "between the thousands"),
        pytest.param(CLEAN.replace("4.5", "1" * 5000), "4,300 digits", id="long"),
        pytest.param("1,a\n" * 2_000_001, "2,000,000 lines", id="tall"),
        pytest.param("1," * 300_000 + "a\n", "100,000 columns", id="wide"),
        pytest.param("1 " * 300_000 + "a\n", "100,000 columns", id="spaced"),
        (CLEAN + "1,2,3,yes\n", "line 4 has 4 cells"),
        ("a;class\n1,000;no\n2,000;yes\n", "decimals or thousands"),
        ("a,b,class\n", "no points"),
        ("", "a row for each point"),
        ("1 1:5 1:6\n", "index 1 occurs twice"),
        ("1 999999999:1\n", "limit"),
        (CLEAN.encode("utf-16"), "UTF-8"),
        (CLEAN.encode("utf-16-le"), "UTF-16"),
        pytest.param(gzip.compress(CLEAN.encode(), mtime=0), "unpack a compressed file", id="gz"),
        pytest.param(b"PK\x03\x04\x14\x00\x00\x00\x08\x00\xa4\xff", "xlsx.* as CSV", id="xlsx"),
        (CLEAN.replace("\n", "\ncm,cm,\n", 1), "lines 1 and 2 .* units"),
        ("x,y,side\n(cm),(cm),(name)\n1,2,a\n", "lines 1 and 2 .* units"),
        ("x,2020,side\n1,2,a\n3,4,a\n", "--header"),
        ("x,c\n1,5,a\n2,5,b\n", "line 2 has 3 cells .* decimal comma"),
        ('x,class,note\n0,a,"5 inch\n1,b,ok\n2,b,ok\n', "line 2: .* quotation mark"),
        ("id,x,class\n1,0,0\n2,5,1\nTotal,5,1\n", "line 4 .* a summary"),
        ("id,class\n1,a\n2,b\n", "no column but identifiers and labels"),
    ],
)
def test_faults_are_named(read, text, message):
    with pytest.raises(InputError, match=message):
        read(text)


def test_labels_that_differ_in_case_spacing_or_accents_are_one_class(read):
    labels = ["né b", "NÉ  B", "ne\u0301\u00a0b", "né b", " no", "No", "no"]
    assert read("".join(f"1,{label}\n" for label in labels)).y == ["né b"] * 4 + ["no"] * 3
    assert read("5,AA\n6,Aa\n7,aa\n", header=False).y == ["AA", "Aa", "aa"]
    assert read("0,1,No\n2,3,no\n4,5,yes\n").y == ["no", "no", "yes"]


def test_a_header_may_use_the_name_of_a_class(read):
    assert read("x,y\n1,y\n2,n\n") == ([["1"], ["2"]], ["y", "n"], ["x"])


def test_lines_longer_than_the_csv_module_allows_a_cell_to_be(read):
    assert len(read("0.125," * 30_000 + "a\n" + "0.375," * 30_000 + "b\n").columns) == 30_000


def test_a_file_past_the_limit_is_not_read(tmp_path):
    with (tmp_path / "huge.csv").open("w") as file:
        file.truncate(250_000_001)
    with pytest.raises(InputError, match="250 MB"):
        read_data(tmp_path / "huge.csv")
