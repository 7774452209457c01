"""Certificates: for a table, for a model of the user's, and for a matrix of losses."""
