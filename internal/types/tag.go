package types

import (
	"strconv"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/briskjson/json/internal/options"
)

// tagOptions is what a json struct tag says.
type tagOptions struct {
	name                        string
	named                       bool
	omitEmpty, omitZero, quoted bool
	embed, format, required     bool
	caseStrict, caseIgnore      bool
}

func parseTag(tag string, flags options.Flags) tagOptions {
	if flags.Has(options.LooseTags) {
		return parseLoosely(tag)
	}
	name, rest, _ := strings.Cut(tag, ",")
	o := tagOptions{name: name, named: name != "" && !strings.ContainsFunc(name, isBarredFromNames)}
	for option := range strings.SplitSeq(rest, ",") {
		o.setFlag(option)
	}
	return o
}

func isBarredFromNames(r rune) bool {
	if r > unicode.MaxASCII {
		return !unicode.IsLetter(r) && !unicode.IsDigit(r)
	}
	return r < ' ' || r == unicode.MaxASCII || strings.ContainsRune(reserved, r)
}

const reserved = ",\\'\"`"

func (o *tagOptions) setFlag(option string) {
	switch option {
	case "omitempty":
		o.omitEmpty = true
	case "omitzero":
		o.omitZero = true
	case "string":
		o.quoted = true
	case "required":
		o.required = true
	}
}

// parseLoosely reads a tag as options.LooseTags says: an option is an identifier, whatever follows it.
func parseLoosely(tag string) (o tagOptions) {
	if end := strings.IndexAny(tag+",", reserved); end == len(tag) || tag[end] == ',' {
		o.name, o.named, tag = string([]rune(tag[:end])), end > 0, tag[end:] // Each invalid byte becomes U+FFFD.
	} else {
		o.name, tag, o.named = cutWord(tag)
	}
	for tag != "" {
		var option string
		option, tag, _ = cutWord(strings.TrimPrefix(tag, ","))
		o.setFlag(option)
		o.embed = o.embed || option == "embed"
		if !strings.HasPrefix(tag, ":") || option != "case" && option != "format" {
			continue
		}
		tag = tag[1:]
		value, rest, ok := cutWord(tag)
		if !ok && option == "format" {
			rest, ok = cutQuoted(tag)
		}
		if ok {
			tag = rest
			o.format = o.format || option == "format"
			o.caseStrict = o.caseStrict || option == "case" && value == "strict"
			o.caseIgnore = o.caseIgnore || option == "case" && value == "ignore"
		}
	}
	o.caseStrict = o.caseStrict && !o.caseIgnore
	return o
}

// cutWord splits off a leading identifier or, if there is none, everything before the next comma.
func cutWord(s string) (word, rest string, isIdentifier bool) {
	if first, _ := utf8.DecodeRuneInString(s); first == '_' || unicode.IsLetter(first) {
		rest = strings.TrimLeftFunc(s, func(r rune) bool { return r == '_' || unicode.IsLetter(r) || unicode.IsNumber(r) })
		return s[:len(s)-len(rest)], rest, true
	}
	word, _, _ = strings.Cut(s, ",")
	return word, s[len(word):], false
}

// cutQuoted passes a leading single-quoted string with Go's escapes, unless it is empty.
func cutQuoted(s string) (rest string, ok bool) {
	rest, ok = strings.CutPrefix(s, "'")
	for n := 0; ok && rest != "" && rest[0] != '\n'; n++ {
		if rest[0] == '\'' {
			return rest[1:], n > 0
		}
		if after, escapedQuote := strings.CutPrefix(rest, `\"`); escapedQuote {
			rest = after
			continue
		}
		var err error
		_, _, rest, err = strconv.UnquoteChar(rest, '\'')
		ok = err == nil
	}
	return "", false
}
