"""Each alert, as Prometheus evaluates it."""

import pytest
import yaml

from image.containers import run
from support.cluster import ROOT

RULES = ROOT / "deploy/monitoring/alerts.yaml"
# Every value stays text, or 0x60 would be read as a hexadecimal number.
CASES = yaml.load((ROOT / "tests/image/alert_cases.yaml").read_text(), yaml.BaseLoader)


def test_the_rules_are_valid_and_each_has_a_case():
    run("promtool", "check", "rules", RULES)
    [group] = yaml.safe_load(RULES.read_text())["groups"]
    fired = {name for case in CASES.values() for names in case["firing"].values() for name in names}
    assert fired == {rule["alert"] for rule in group["rules"]}


@pytest.mark.parametrize("name", CASES)
def test_these_alerts_fire_and_no_others(name, tmp_path):
    case = CASES[name]
    test = {
        "interval": "1m",
        "input_series": [{"series": key, "values": value} for key, value in case["series"].items()],
        "promql_expr_test": [
            {
                "expr": 'group by (alertname) (ALERTS{alertstate="firing"})',
                "eval_time": time,
                "exp_samples": [{"labels": f'{{alertname="{a}"}}', "value": 1} for a in alerts],
            }
            for time, alerts in case["firing"].items()
        ],
    }
    file = tmp_path / "test.yaml"
    file.write_text(yaml.safe_dump({"rule_files": [str(RULES)], "tests": [test]}))
    run("promtool", "test", "rules", file)
