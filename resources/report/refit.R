# Works out the report's two time ratios again from the tables in this folder, with lme4.
#
#     Rscript refit.R [FOLDER]
#
# Or, in R, set the working directory to the folder and source("refit.R"). That leaves the tables
# in `segments` and `texts`, the fit in `model` and the results in `ratios`.

suppressPackageStartupMessages(library(lme4))

script <- sub("^--file=", "", grep("^--file=", commandArgs(), value = TRUE))
folder <- c(commandArgs(trailingOnly = TRUE), dirname(gsub("~+~", " ", script, fixed = TRUE)), ".")[1]

# Labels are read as text, so that the codes 1 and 01 stay apart and NA stays a name.
read_table <- function(name) {
  path <- file.path(folder, paste0(name, ".csv"))
  header <- strsplit(readLines(path, 1), ",")[[1]]
  labels <- header %in% c("translator", "segment", "text", "condition", "left_out")
  table <- read.csv(path, encoding = "UTF-8", na.strings = "",
                    colClasses = ifelse(labels, "character", NA))
  if ("text" %in% header) table$text[is.na(table$text)] <- ""
  table
}

conditions <- read_table("conditions")
texts <- subset(read_table("texts"), is.na(left_out) & seconds > 0)
segments <- subset(read_table("segments"), is.na(left_out) & seconds > 0 & source_words > 0)

baseline <- conditions$condition[conditions$baseline]
others <- setdiff(intersect(conditions$condition, segments$condition), baseline)
if (length(others) == 0 || length(unique(segments$translator)) < 2) {
  stop("There is no model to fit: it needs two conditions and two translators.", call. = FALSE)
}
segments$condition <- factor(segments$condition, c(baseline, others))

level_of <- function(rows, grouping) {
  level <- do.call(paste, c(rows[strsplit(grouping, ":")[[1]]], sep = "\r"))
  match(level, unique(level))
}

# Like the report, a model does without a grouping that has one level, a level for each row, or
# the same levels as the condition or an earlier grouping.
fit <- function(rows, outcome, fixed, groupings) {
  partitions <- lapply(c("condition", groupings), level_of, rows = rows)
  sizes <- sapply(partitions, max)
  groupings <- groupings[(sizes > 1 & sizes < nrow(rows) & !duplicated(partitions))[-1]]
  formula <- reformulate(c("condition", fixed, sprintf("(1 | %s)", groupings)), outcome)
  lmer(formula, rows, REML = TRUE, control = lmerControl(optimizer = "bobyqa"))
}

count <- function(rows, grouping) max(level_of(rows, grouping))

with_interval <- function(estimate, variance, freedom) {
  exp(estimate + c(0, -1, 1) * qt(0.975, freedom) * sqrt(variance))
}

# The typical-segment ratio, time_ratio: a mixed model of log seconds.
fixed <- c("log(source_words)", "position")[c(sd(segments$source_words), sd(segments$position)) > 0]
model <- fit(segments, "log(seconds)", fixed, c(
  "translator", "segment", "translator:condition", "text", "translator:text", "text:condition"
))

time_ratio <- function(condition) {
  term <- 1 + match(condition, others)
  pair <- segments[segments$condition %in% c(baseline, condition), ]
  counts <- c(count(pair, "translator"), count(pair, "text"))
  with_interval(fixef(model)[[term]], vcov(model)[term, term], min(counts[counts > 1]) - 1)
}

# The total-time ratio: all time over all words. Its interval holds for new texts where there are
# two or more and one was done under both conditions; otherwise it is for these texts only.
total_time_ratio <- function(condition) {
  pair <- texts[texts$condition %in% c(baseline, condition), ]
  log_ratio <- function(rows) {
    per_word <- function(name) {
      sum(rows$seconds[rows$condition == name]) / sum(rows$source_words[rows$condition == name])
    }
    log(per_word(condition) / per_word(baseline))
  }
  jackknife <- function(levels) {
    without <- sapply(unique(levels), function(level) log_ratio(pair[levels != level, ]))
    (length(without) - 1) * mean((without - mean(without))^2)
  }
  translators <- count(pair, "translator")
  if (count(pair, "text") < 2 || count(pair, "text:condition") == count(pair, "text")) {
    return(with_interval(log_ratio(pair), jackknife(pair$translator), translators - 1))
  }
  variance <- tryCatch({
    tasks <- suppressMessages(fit(subset(texts, source_words > 0), "log(seconds / source_words)",
                                  NULL, c("translator", "text", "translator:condition", "text:condition")))
    # The log ratio moves with each task's log time by that task's share of its condition's time.
    share <- ifelse(pair$condition == condition, 1, -1) * pair$seconds /
      ave(pair$seconds, pair$condition, FUN = sum)
    terms <- VarCorr(tasks)
    sigma(tasks)^2 * sum(share^2) + sum(sapply(names(terms), function(grouping) {
      terms[[grouping]][1] * sum(tapply(share, level_of(pair, grouping), sum)^2)
    }))
  }, error = function(error) jackknife(pair$translator) + jackknife(pair$text))
  with_interval(log_ratio(pair), variance, min(translators, count(pair, "text")) - 1)
}

ratios <- data.frame(
  others, t(sapply(others, time_ratio)), t(sapply(others, total_time_ratio)), row.names = NULL
)
names(ratios) <- c(
  "condition", paste0(rep(c("time_ratio", "total_time_ratio"), each = 3), c("", "_low", "_high"))
)

print(summary(model), correlation = FALSE)
cat("\nAgainst ", baseline, ", with 95% intervals:\n", sep = "")
print(ratios, digits = 4, row.names = FALSE, width = 200)
