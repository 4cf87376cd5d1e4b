"""The lesson on naive Bayes."""
