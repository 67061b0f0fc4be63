from stats import mean


def above_mean(marks):
    limit = mean(marks)
    ...
