"""Adds up made-up orders by month. It is slow on purpose."""
from collections import Counter
from datetime import datetime


def read_orders():
    return [f"2024-{n % 12 + 1:02}-{n % 28 + 1:02},{n % 90 + 10}" for n in range(30000)]


def parse_day(text):
    return datetime.strptime(text, "%Y-%m-%d")


def parse_order(line):
    day, price = line.split(",")
    return parse_day(day), int(price)


def add_up(lines):
    totals = Counter()
    for line in lines:
        day, price = parse_order(line)
        totals[day.month] += price
    return totals


print(add_up(read_orders()).most_common(1))
