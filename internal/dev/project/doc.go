// Package project holds the tests of the repository as a whole: which way
// imports point, which Go names are promised, and whether the docs are true.
package project
