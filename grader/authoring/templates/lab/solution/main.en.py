from stats import mean


def above_mean(marks):
    limit = mean(marks)
    return [mark for mark in marks if mark > limit]
